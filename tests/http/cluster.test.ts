import postgres from 'postgres';
import { expect, onTestFinished, test } from 'vitest';
import { newClient, signUp } from '../support/accounts.ts';
import { DATABASES } from '../support/database.ts';
import { LIGHT_SCANS, startSite, startWorker } from '../support/site.ts';

/** Enough for both workers to be in the middle of scans at half time. */
const LAB_DOMAINS = 48;
const MINUTES = 60_000;

test.runIf(DATABASES.PostgreSQL)(
  'two sites and two workers: a batch is whole though a worker is killed',
  { timeout: 6 * MINUTES },
  async () => {
    const database = await DATABASES.PostgreSQL();
    const sql = postgres(database.settings.DATABASE_URL, { max: 1 });
    const settings = {
      ...database.settings,
      ...LIGHT_SCANS,
      TRUSTED_PROXIES: '1',
      RUN_JOBS: 'false',
      QUOTA_REGISTERED: '3',
      QUOTA_BATCH: String(LAB_DOMAINS),
    };
    const [one, two, doomed, survivor] = await Promise.all([
      startSite(settings),
      startSite(settings),
      ...[1, 2].map(() => startWorker({ ...settings, LAB_DOMAINS: String(LAB_DOMAINS) })),
    ]);
    onTestFinished(() =>
      Promise.all([one, two, doomed, survivor].map((each) => each.stop()).concat(sql.end())).then(database.remove),
    );

    const user = await signUp(one);
    const atTwo = (method, path, body) => newClient(two).call(method, path, body, { Cookie: user.cookie });
    const scan = { domain: 'bakery.example', isPublic: false };
    const scans = await Promise.all(
      [1, 2, 3].flatMap(() => [user.call('POST', '/api/v1/scans', scan), atTwo('POST', '/api/v1/scans', scan)]),
    );
    expect(scans.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429, 429, 429]);

    const domains = Array.from({ length: LAB_DOMAINS }, (_, index) => `client${index}.example`);
    const { body } = await user.call('POST', '/api/v1/batches', { domains });
    expect((await atTwo('POST', '/api/v1/batches', { domains: ['bakery.example'] })).status).toBe(429);
    const done = () =>
      expect.poll(async () => (await atTwo('GET', '/api/v1/batches')).body.batches[0].done, {
        timeout: 3 * MINUTES,
        interval: 250,
      });
    await done().toBeGreaterThanOrEqual(LAB_DOMAINS / 2);
    await doomed.stop('SIGKILL');
    await done().toBe(LAB_DOMAINS);

    const { items } = (await atTwo('GET', `/api/v1/batches/${body.id}`)).body;
    expect(items.filter(({ state }) => state !== 'graded')).toEqual([]);
    const stored = await sql`select id from scans where domain like 'client%'`;
    expect(stored.map(({ id }) => id).sort()).toEqual(items.map(({ reportId }) => reportId).sort());

    await user.call('POST', '/api/logout');
    expect((await atTwo('GET', '/api/user')).status).toBe(401);
  },
);

test.runIf(DATABASES.PostgreSQL)('a worker that is told to stop ends its scans first', async () => {
  const database = await DATABASES.PostgreSQL();
  const sql = postgres(database.settings.DATABASE_URL, { max: 1 });
  const settings = { ...database.settings, RUN_JOBS: 'false' };
  const [site, worker] = await Promise.all([startSite(settings), startWorker(settings)]);
  onTestFinished(() => Promise.all([site.stop(), worker.stop(), sql.end()]).then(database.remove));

  const user = await signUp(site);
  const { body } = await user.call('POST', '/api/v1/batches', { domains: ['slow.example'] });
  await expect
    .poll(() => sql`select 1 from pgboss.job where name = 'batch' and state in ('active', 'completed')`, {
      timeout: 45_000,
    })
    .toHaveLength(1);
  expect(await worker.stop()).toBe(0);
  expect((await user.call('GET', `/api/v1/batches/${body.id}`)).body.items).toMatchObject([{ state: 'graded' }]);
});
