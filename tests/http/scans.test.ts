import { afterAll, describe, expect, test } from 'vitest';
import { reportSchema } from '#scanner/report/schema.ts';
import { openSite } from '../support/site.ts';

const site = await openSite({ SCANS_PER_MINUTE: '0', QUOTA_ANONYMOUS: '0', SCANS_AT_ONCE: '2' });
afterAll(site.stop);

const STREAM = { Accept: 'text/event-stream' };
const scan = async (body, headers) => (await site.scan(body, headers)).json();
const eventsOf = async (response) =>
  [...(await response.text()).matchAll(/event: (\w+)\ndata: (.*)\n\n/g)].map(([, event, data]) => ({
    event,
    data: JSON.parse(data),
  }));

describe('POST /api/v1/scans', () => {
  test('gives a report that is stored, reused, and replaced on request', async () => {
    const first = await scan({ domain: 'https://www.Bakery.example/menu' });
    expect(reportSchema.parse(first)).toMatchObject({ domain: 'bakery.example', securityScore: 96 });
    expect(await (await site.get(`/api/v1/scans/${first.id}`)).json()).toEqual(first);
    expect(await scan({ domain: 'bakery.example' })).toEqual({
      ...first,
      isCached: true,
      cacheTimestamp: first.scanDate,
    });

    const fresh = await scan({ domain: 'bakery.example', fresh: true });
    expect(fresh.id).not.toBe(first.id);
    expect(await (await site.get('/api/v1/domains/BAKERY.example')).json()).toEqual(fresh);
  });

  test('streams progress, then the report', async () => {
    const events = await eventsOf(await site.scan({ domain: 'newsletter.example' }, STREAM));
    expect(events.map(({ event }) => event).join(' ')).toMatch(/^(progress )+report$/);
    expect(events.at(-2).data.areas.every(({ done, total }) => done === total)).toBe(true);
    expect(events.at(-1).data.securityScore).toBe(88);
  });

  test('recordTypes narrows one reply, and neither the score nor what is stored', async () => {
    const narrow = await scan({ domain: 'open-book.example', recordTypes: ['mx'] });
    expect([Object.keys(narrow.records), narrow.securityScore]).toEqual([['MX'], 64]);
    expect((await scan({ domain: 'open-book.example' })).records).toHaveProperty('NS');
  });

  test('a domain that does not exist has no grade, and is not stored', async () => {
    const response = await site.scan({ domain: 'missing.example' });
    expect([response.status, await response.json()]).toEqual([
      200,
      expect.objectContaining({ status: 'error', code: 'domain-not-found' }),
    ]);
    expect((await site.get('/api/v1/domains/missing.example')).status).toBe(404);
  });

  test('requests share a running scan, and others wait in the queue', async () => {
    await scan({ domain: 'parked.example' });
    const streams = await Promise.all(
      ['slow', 'slow', 'slower', 'slow'].map((name) => site.scan({ domain: `${name}.example` }, STREAM)),
    );
    const waiting = await site.scan({ domain: 'garage.example' }, STREAM);
    expect((await scan({ domain: 'parked.example' })).isCached).toBe(true);

    const ids = await Promise.all(streams.map(async (stream) => (await eventsOf(stream)).at(-1).data.id));
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 0]);
    const events = await eventsOf(waiting);
    expect([events.some(({ data }) => data.place === 1), events.at(-1).data.status]).toEqual([true, 'success']);
  });

  test('a client that goes away can join its scan again', async () => {
    const leaver = new AbortController();
    const { body } = await site.scan({ domain: 'slow.example', fresh: true }, STREAM, leaver.signal);
    const [, id] = /"id":"(.*?)"/.exec(Buffer.from((await body.getReader().read()).value));
    leaver.abort();
    expect(await (await site.get('/scan/slow.example')).text()).not.toContain('aria-label="Grade"');
    expect((await eventsOf(await site.get(`/api/v1/scans/${id}/result`, STREAM))).at(-1).data.id).toBe(id);
    expect((await (await site.get('/api/v1/domains/slow.example')).json()).id).toBe(id);
  });

  test.for([
    [{}, 400, 'domain-required', 'Domain is required'],
    [{ domain: 'no spaces.com' }, 400, 'invalid-domain', 'Please enter a valid domain name'],
    [{ domain: 'blog.bakery.example' }, 400, 'not-apex', 'like bakery.example (not blog.bakery.example)'],
    [{ domain: 7 }, 400, 'invalid-field', 'domain must be text'],
    [{ domain: 'a.example', isPublic: 'no' }, 400, 'invalid-field', 'isPublic must be true or false'],
    [{ domain: 'a.example', public: false }, 400, 'invalid-field', 'Unknown field: public'],
    [{ domain: 'a.example', recordTypes: ['XX'] }, 400, 'invalid-field', 'recordTypes must be a list from A, AAAA'],
    ['[]', 400, 'invalid-field', 'must be a JSON object'],
    ['{"domain":', 400, 'invalid-json', 'not valid JSON'],
  ])('refuses %j', async ([body, status, code, error]) => {
    const response = await site.scan(body);
    expect([response.status, await response.json()]).toEqual([
      status,
      expect.objectContaining({ code, error: expect.stringContaining(error) }),
    ]);
  });

  test('refuses a large body, a form, and another site', async () => {
    const body = { domain: 'bakery.example' };
    expect((await site.scan({ domain: 'a'.repeat(20_000) })).status).toBe(413);
    expect((await site.scan(body, { 'Content-Type': 'text/plain' })).status).toBe(415);
    expect((await site.scan(body, { Origin: 'https://evil.example' })).status).toBe(403);
    expect((await site.scan(body, { Origin: site.url })).status).toBe(200);
  });
});

test('a private scan is its visitor’s alone', async () => {
  const response = await site.scan({ domain: 'half-signed.example', isPublic: false }, STREAM);
  const { id } = (await eventsOf(response)).at(-1).data;
  expect(response.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
  const owner = { Cookie: response.headers.get('set-cookie').split(';')[0] };
  const stranger = { Cookie: `zoneward_visitor=${'x'.repeat(43)}` };

  for (const path of [`/api/v1/scans/${id}`, `/scan/half-signed.example?private=1&report=${id}`]) {
    const statuses = await Promise.all(
      [owner, stranger, {}].map(async (headers) => (await site.get(path, headers)).status),
    );
    expect(statuses).toEqual([200, 404, 404]);
  }
  expect((await site.get('/api/v1/domains/half-signed.example', owner)).status).toBe(404);
  expect(await scan({ domain: 'half-signed.example' })).not.toHaveProperty('isCached');
});

test('DKIM selectors are tried, and make a scan private', async () => {
  const report = await scan({ domain: 'well-kept.example', isPublic: true, dkimSelectors: ['s=Mine'] });
  expect(report).toMatchObject({ isPublic: false, dkimSelectors: ['mine'] });
  expect(report.issues).toContainEqual(expect.objectContaining({ names: ['mine._domainkey.well-kept.example'] }));
  expect((await site.get('/api/v1/domains/well-kept.example')).status).toBe(404);
  expect((await scan({ domain: 'well-kept.example', dkimSelectors: ['a/b'] })).error).toContain(
    'DKIM selectors cannot be used. “a/b”',
  );
});

describe('pages', () => {
  test('a GET never scans, and renders the latest public report once there is one', async () => {
    expect(await (await site.get('/scan/side-project.example')).text()).not.toContain('Fix these first');
    expect((await site.get('/api/v1/domains/side-project.example')).status).toBe(404);
    await scan({ domain: 'side-project.example' });
    expect(await (await site.get('/scan/side-project.example')).text()).toContain('Fix these first');
  });

  test.for([
    ['/scan/WWW.Bakery.example?private=1', '/scan/bakery.example?private=1'],
    ['/scan/b%C3%BCcher.example', '/scan/xn--bcher-kva.example'],
    ['/scan/https%3A%2F%2Fbakery.example%2Fmenu', '/scan/bakery.example'],
    ['/scan/https://bakery.example/menu', '/scan/bakery.example'],
    ['/scan?domain=bakery.example&private=1', '/scan/bakery.example?private=1'],
    ['/scan?domain=me%40bakery.example&visibility=private', '/scan/bakery.example?private=1'],
  ])('%s leads to %s', async ([path, target]) => {
    expect((await site.get(path)).headers.get('location')).toBe(target);
  });

  test.for([
    ['/scan/blog.bakery.example', 400],
    ['/scan/bakery.example?report=nonsense', 404],
    ['/no-such-page', 404],
    ['/api/v1/no-such-call', 404],
    ['/api/login', 405],
    ['/healthz', 200],
  ])('%s gives %i', async ([path, status]) => {
    expect((await site.get(path)).status).toBe(status);
  });
});

test('none of this was logged as a failure', () => {
  expect(site.output()).toMatch(/^The test site is at \S+\n$/);
});
