import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sql } from 'drizzle-orm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NO_DEADLINES } from '#db/database.ts';
import { openPglite } from '#db/drivers/pglite.ts';
import { signUp } from '../support/accounts.ts';
import { behindPgBouncer, DATABASES } from '../support/database.ts';
import { eventually } from '../support/eventually.ts';
import { IS_QUICK } from '../support/mode.ts';
import { relayTo } from '../support/relay.ts';
import { cleanEnvironment, LIGHT_SCANS, openSite, startSite, zoneward } from '../support/site.ts';

const UNLIMITED = { SCANS_PER_MINUTE: '0', QUOTA_ANONYMOUS: '0' };
const REPORTS_BEFORE_KILL = IS_QUICK ? 3 : 8;
const IMPATIENT = { ...LIGHT_SCANS, LAB_DEADLINES: JSON.stringify({ waitSeconds: 3 }) };

describe.for(Object.entries(DATABASES))('on %s', ([, create]) => {
  test('killed amid scans, the site starts again with every report that it handed out', {
    timeout: 120_000,
  }, async () => {
    const { settings, remove } = await create();
    const doomed = await startSite({ ...settings, ...UNLIMITED, ...LIGHT_SCANS });
    const received = [];
    const visitor = async (domain) => {
      for (;;) {
        received.push(await (await doomed.scan({ domain, fresh: true })).json());
        if (received.length === REPORTS_BEFORE_KILL) await doomed.stop('SIGKILL');
      }
    };
    await Promise.allSettled(['hostile', 'bakery', 'garage', 'parked'].map((name) => visitor(`${name}.example`)));

    const site = await openSite(settings);
    onTestFinished(() => site.stop().then(remove));
    expect(received.length).toBeGreaterThanOrEqual(REPORTS_BEFORE_KILL);
    for (const report of received) expect(await (await site.get(`/api/v1/scans/${report.id}`)).json()).toEqual(report);
  });
});

test.runIf(DATABASES.PostgreSQL)(
  'without PostgreSQL the site gives 503, and it recovers by itself',
  { timeout: 120_000 },
  async () => {
    const database = await DATABASES.PostgreSQL();
    const relay = await relayTo(database.settings.DATABASE_URL);
    const site = await startSite({ DATABASE_URL: relay.url, ...IMPATIENT });
    onTestFinished(() => site.stop().then(relay.goDown).then(database.remove));
    const user = await signUp(site);

    relay.goDown();
    for (const [method, path, body] of [
      ['GET', '/healthz'],
      ['POST', '/api/v1/scans', { domain: 'bakery.example' }],
      ['GET', '/'],
      ['GET', '/stats'],
      ['GET', '/account'],
    ]) {
      const { status, headers } = await user.call(method, path, body);
      expect([status, headers.get('retry-after')], path).toEqual([503, '5']);
    }
    expect((await site.get('/scan/bakery.example')).status).toBe(503);
    expect((await site.get('/docs')).status).toBe(200);

    await relay.comeBack();
    await eventually(async () => (await user.call('GET', '/api/user')).status).toBe(200);
    const { body } = await user.call('POST', '/api/v1/batches', { domains: ['bakery.example'] });
    await eventually(async () => (await user.call('GET', `/api/v1/batches/${body.id}`)).body.done).toBe(1);
    expect(site.output()).not.toMatch(/params:|Failed query/);

    relay.freeze();
    const replies = await Promise.all(['/healthz', '/api/user', '/docs'].map((path) => user.call('GET', path)));
    expect(replies.map(({ status }) => status)).toEqual([503, 503, 200]);
    expect(await site.stop()).toBe(0);
  },
);

test('a PGlite site lets commands in, outlives a hang, and serves what it has on a full disk', {
  timeout: 180_000,
}, async () => {
  const { settings, remove } = await DATABASES.PGlite();
  let site = await startSite({ ...settings, ...IMPATIENT });
  onTestFinished(() => site.stop().then(remove));
  const report = await (await site.scan({ domain: 'bakery.example' })).json();
  const run = (...words) =>
    promisify(execFile)(process.execPath, zoneward(...words), { env: { ...cleanEnvironment(), ...settings } });
  const [, password] = (await run('admin', 'create-user', 'ada@example.com', 'ada')).stdout.match(/Password: (.*)/);
  expect((await run('backup', join(settings.DATA_DIR, 'backup'))).stderr).toContain('1 report, 1 account');

  const guest = await openPglite(settings.DATA_DIR, { guest: 'writes', deadlines: NO_DEADLINES });
  guest.db.execute(sql`do $$ begin loop end loop; end $$`).catch(() => {});
  await eventually(async () => (await site.get('/healthz')).status).toBe(503);
  expect((await site.get('/docs')).status).toBe(200);
  expect(await site.stop()).toBe(0);
  expect(site.output()).toContain('PGlite has been busy with one task');

  site = await openSite({ ...settings, MIN_FREE_DISK_MB: '1000000000' });
  for (const reply of [await site.get('/healthz'), await site.scan({ domain: 'garage.example' })])
    expect([reply.status, (await reply.json()).code]).toEqual([503, 'disk-full']);
  expect(await (await site.get(`/api/v1/scans/${report.id}`)).json()).toEqual(report);
  const login = await site.post('/api/login', { email: 'ada@example.com', password });
  const cookie = login.headers
    .getSetCookie()
    .map((each) => each.split(';')[0])
    .join('; ');
  expect((await site.request('DELETE', '/api/v1/account', { password }, { cookie })).status).toBe(200);
});

test.runIf(behindPgBouncer)('two sites start together behind PgBouncer, and share their work', async () => {
  const { settings, remove } = await behindPgBouncer();
  const sites = await Promise.all([startSite({ ...settings, RUN_JOBS: 'false' }), startSite(settings)]);
  onTestFinished(() => Promise.all(sites.map((site) => site.stop())).then(remove));
  const user = await signUp(sites[0]);
  const { body } = await user.call('POST', '/api/v1/batches', { domains: ['bakery.example'] });
  const scans = await Promise.all([...sites, ...sites].map((site) => site.scan({ domain: 'garage.example' })));
  expect(scans.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  await eventually(async () => (await user.call('GET', `/api/v1/batches/${body.id}`)).body.items).toMatchObject([
    { state: 'graded' },
  ]);
  for (const site of sites) expect(site.output()).not.toContain('"level":50');
});
