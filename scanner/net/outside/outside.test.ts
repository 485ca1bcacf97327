import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DOMAIN, labSpec, resultOf, scanLab, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { CHECKS } from '../../checks/index.ts';

/** Runs `use` against services whose requests are noted, and which `answer` may stand in for. */
function withServices({ answer = () => undefined, outside, ...spec }, use) {
  const requests = [];
  const intercept = (url, headers) => requests.push({ url, headers }) && answer(url);
  const asked = (host) => requests.filter(({ url }) => url.host === host);
  return withLab(labSpec({ dnssec: false, ...spec, outside: { ...outside, intercept } }), (lab) => use(lab, asked));
}

const only = (...outsideServices) => ({
  outsideServices,
  checks: CHECKS.filter(({ id }) => /^(ip-threat|domain-registration|cname-conf)/.test(id)),
});
const gapsOf = ({ overview }) => overview.hosts.gaps.join(' ');
const manyNames = (count) => Array.from({ length: count }, (_, index) => `h${index}.${DOMAIN}`);

test('nothing is asked before a scan, or of a service that is off', () =>
  withServices({}, async (lab, asked) => {
    strictScanner(lab);
    const report = await strictScanner(lab, only()).scan(DOMAIN);
    expect(['crt.sh', 'api.certspotter.com', 'data.iana.org', 'www.spamhaus.org'].flatMap(asked)).toEqual([]);
    expect([gapsOf(report), report.overview.networks]).toEqual([expect.stringContaining('switched off'), undefined]);
  }));

test('the report names registrar, DNS host and networks', async () => {
  const { overview } = await scanLab({ outside: {} });
  expect(overview).toMatchObject({
    dnsProviders: ['dnshost.example'],
    registration: { registrar: 'Example Registrar', isLocked: true },
  });
  expect(overview.networks).toContainEqual({
    role: 'dns',
    address: '198.51.100.1',
    asn: 64497,
    country: 'NL',
    owner: 'Example DNS',
  });
});

test('answers are reused by the next scan', () =>
  withServices({}, async (lab, asked) => {
    const scanner = strictScanner(lab, only('crtsh', 'rdap', 'drop'));
    for (const _ of [1, 2]) await scanner.scan(DOMAIN);
    const hosts = ['crt.sh', 'data.iana.org', 'rdap.registry.example', 'www.spamhaus.org'];
    expect(hosts.map((host) => asked(host).length)).toEqual([1, 1, 1, 2]);
  }));

test('Cert Spotter is paged to its empty page, with the key', () =>
  withServices({ records: 'h104 A 192.0.2.80', outside: { certified: manyNames(105) } }, async (lab, asked) => {
    const report = await strictScanner(lab, { ...only('certspotter'), certSpotterKey: 'k3y' }).scan(DOMAIN, {
      transcript: true,
    });
    expect(
      asked('api.certspotter.com').map(({ url, headers }) => [url.searchParams.get('after'), headers.authorization]),
    ).toEqual([
      [null, 'Bearer k3y'],
      ['100', 'Bearer k3y'],
      ['105', 'Bearer k3y'],
    ]);
    expect([report.overview.hosts.rows.map(({ name }) => name), gapsOf(report)]).toEqual([
      expect.arrayContaining([`h104.${DOMAIN}`]),
      '',
    ]);
    expect(JSON.stringify(report)).not.toContain('k3y');
  }));

test('a 429 on a later page keeps the earlier ones, as partial', () => {
  const answer = (url) => (url.searchParams.has('after') ? { status: 429 } : undefined);
  return withServices({ answer, records: 'h1 A 192.0.2.80', outside: { certified: manyNames(105) } }, async (lab) => {
    const report = await strictScanner(lab, only('certspotter')).scan(DOMAIN);
    expect(report.overview.hosts.rows.map(({ name }) => name)).toContain(`h1.${DOMAIN}`);
    expect(gapsOf(report)).toMatch(/slow down.*more names/);
  });
});

test.for([
  [{ status: 429, headers: { 'Retry-After': '3600' } }, 'slow down', 1],
  [{ status: 429, headers: { 'Retry-After': '0' } }, 'slow down', 2],
  [{ status: 502, body: '<html>Bad Gateway</html>' }, 'server error', 1],
  [{ body: '' }, 'cannot be read', 2],
  [{ body: 'x'.repeat(8_000_001) }, 'more than a scan reads', 2],
  ['silent', 'did not answer in time', 1],
])('crt.sh fails (case %#): coverage is partial, and it is left alone where it should be', ([page, words, requests]) =>
  withServices({ answer: (url) => (url.host === 'crt.sh' ? page : undefined) }, async (lab, asked) => {
    const scanner = strictScanner(lab, only('crtsh'));
    for (const _ of [1, 2]) expect(gapsOf(await scanner.scan(DOMAIN))).toContain(words);
    expect(asked('crt.sh')).toHaveLength(requests);
  }),
);

test('a log that is silent is named, though the other answers', () =>
  withServices({ answer: (url) => (url.host === 'crt.sh' ? 'silent' : undefined) }, async (lab) => {
    expect(gapsOf(await strictScanner(lab, only('crtsh', 'certspotter')).scan(DOMAIN))).toBe(
      'crt.sh did not answer in time.',
    );
  }));

test('crt.sh is asked five times a minute at most', () => {
  const names = [1, 2, 3, 4, 5, 6].map((number) => `domain-${number}00.example`);
  return withServices(
    { domains: Object.fromEntries(names.map((name) => [name, { dnssec: false }])), outside: { certified: names } },
    async (lab, asked) => {
      const scanner = strictScanner(lab, only('crtsh'));
      const reports = await Promise.all(names.map((name) => scanner.scan(name)));
      expect([asked('crt.sh').length, reports.map(gapsOf).filter(Boolean)]).toEqual([
        5,
        [expect.stringContaining('allowance')],
      ]);
    },
  );
});

test('DROP is kept on disk for a day, and a damaged copy is fetched anew', () =>
  withServices({ outside: { dropped: ['192.0.2.64/26'] } }, async (lab, asked) => {
    const cacheDir = mkdtempSync(join(tmpdir(), 'zoneward-'));
    onTestFinished(() => rmSync(cacheDir, { recursive: true }));
    const eachFile = (change) => readdirSync(cacheDir).map((file) => change(join(cacheDir, file)));
    async function downloadsAfterNewProcess() {
      const report = await strictScanner(lab, { ...only('drop'), cacheDir }).scan(DOMAIN);
      expect(resultOf(report, 'ip-threat-reputation-status').state).toBe('found');
      return asked('www.spamhaus.org').length;
    }
    expect([await downloadsAfterNewProcess(), await downloadsAfterNewProcess()]).toEqual([2, 2]);
    eachFile((file) => utimesSync(file, 0, Date.now() / 1000 - 86_401));
    expect(await downloadsAfterNewProcess()).toBe(4);
    eachFile((file) => writeFileSync(file, '{"server":'));
    expect(await downloadsAfterNewProcess()).toBe(6);
  }));

test('a key in a blocklist’s zone is nowhere in a report', async () => {
  const entries = '2.0.0.127.s3cret.zen.dq A 127.0.0.2\n25.2.0.192.s3cret.zen.dq A 127.0.0.2';
  const scanner = { ipBlocklists: ['s3cret.zen.dq.list.example', 'an0ther.down.example'] };
  const report = await scanLab({ others: { 'list.example': entries }, scanner, scan: { transcript: true } });
  expect(report.issues[0].evidence[0].command).toContain('25.2.0.192.KEY.zen.dq.list.example.');
  expect(JSON.stringify(report)).not.toMatch(/s3cret|an0ther/);
});

test('nor is the key of a list that refuses, fails or lists a domain, while a public list keeps its name', async () => {
  const entries = `test.s3cret.dbl A 127.0.1.2
    shop.example.s3cret.dbl CNAME listed.s3cret.dbl
    listed.s3cret.dbl A 127.0.1.2
    *.an0ther.zen A 127.255.255.250
    th1rd NS lame.dnshost.example.`;
  const scanner = {
    domainBlocklists: ['s3cret.dbl.list.example'],
    ipBlocklists: ['an0ther.zen.list.example', 'zen.th1rd.list.example', 'dnsbl-1.list.example'],
  };
  const report = await scanLab({ others: { 'list.example': entries }, scanner, scan: { transcript: true } });
  expect(report.issues[0].description).toContain('is on KEY.dbl.list.example');
  expect(resultOf(report, 'ip-threat-reputation-status').reason).toContain('dnsbl-1.list.example');
  expect(JSON.stringify(report)).not.toMatch(/s3cret|an0ther|th1rd/);
});

test('a domain that is out of DNS but still registered is told so', () =>
  withServices({ outside: { registrations: { 'held.example': { statuses: ['client hold'] } } } }, async (lab) => {
    expect((await strictScanner(lab).scan('held.example')).error).toContain('is registered (status: client hold)');
  }));
