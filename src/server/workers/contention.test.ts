// Users and jobs that get in each other's way.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { sql } from 'drizzle-orm';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { finishItem } from '#db/queries/batches.ts';
import { startLab } from '#scanner/lab/lab.ts';
import { newSpace } from '#tests/support/app.ts';
import { behindPgBouncer, DATABASES, openEmpty } from '#tests/support/database.ts';
import { eventually } from '#tests/support/eventually.ts';
import { DOMAIN } from '#tests/support/lab.ts';
import { IS_QUICK } from '#tests/support/mode.ts';
import { startReceiver } from '#tests/support/receiver.ts';
import { scanningIn } from '#tests/support/scanner.ts';
import { createApp } from '../app.ts';
import { domainsIn } from '../batches/domain-lists.ts';
import { parseSettings } from '../config/settings.ts';

const lab = await startLab({ domains: { [DOMAIN]: {} } });
afterAll(lab.close);

/** The longest list, or one that is still too long to be queued in one go. */
const LONG = IS_QUICK ? 600 : 5000;
const watched = (domain) => ({ domain, frequency: 'daily', dkimSelectors: [], hosts: [] });
const missing = (count, prefix = 'none') => Array.from({ length: count }, (_, index) => `${prefix}${index}.example`);

async function open(create, settings = {}) {
  const database = await openEmpty(create);
  const app = await createApp(
    parseSettings({ LOG_LEVEL: 'error', WORKER_SCANS_AT_ONCE: '1', WEBHOOK_ALLOW_NETWORKS: '127.0.0.1', ...settings }),
    { database, ...scanningIn(lab) },
  );
  onTestFinished(app.close);
  return { app, db: database.db, newUser: () => newSpace(app) };
}

/** The values of a field in the jobs of a queue, in the order in which pg-boss hands them out. */
async function queued(db, name, field) {
  const result = await db.execute(
    sql`select data->>${field} as value from pgboss.job where name = ${name} order by priority desc, created_on`,
  );
  return (result.rows ?? result).map(({ value }) => value);
}

describe.for(Object.entries(DATABASES))('on %s', ([, create]) => {
  test('one user’s many monitors and batches do not all go before another’s few', async () => {
    const { app, db, newUser } = await open(create);
    const [busy, modest] = [await newUser(), await newUser()];
    const { added } = await app.monitors.add(busy, missing(10).map(watched));
    for (const { id } of added) await app.monitors.checkNow(busy, id);
    for (const domain of missing(20)) await app.batches.start(busy, domainsIn(domain));

    const [{ id }] = (await app.monitors.add(modest, [watched(DOMAIN)])).added;
    const batch = await app.batches.start(modest, domainsIn(missing(2)));
    expect((await queued(db, 'monitor', 'id')).indexOf(id)).toBe(1);
    expect((await queued(db, 'batch', 'batchId')).lastIndexOf(batch.id)).toBe(3);
  });

  test('domains that are given back cannot be sent in without end', async () => {
    const { app, newUser } = await open(create, { QUOTA_BATCH: '2' });
    const space = await newUser();
    await app.jobs.work(['batch']);
    for (let round = 0; round < 4; round++) {
      await app.batches.start(space, domainsIn(missing(2)));
      await eventually(() => app.batches.allowance(space).usage()).toMatchObject({ used: 0 });
    }
    await expect(app.batches.start(space, domainsIn(missing(2)))).rejects.toMatchObject({ status: 429 });
  });

  test('deleting a batch drops its jobs, and gives back what it did not use', async () => {
    const { app, db, newUser } = await open(create, { QUOTA_BATCH: '6000' });
    const space = await newUser();
    const kept = await app.batches.start(space, domainsIn(missing(2)));
    const { id } = await app.batches.start(space, domainsIn(missing(LONG)));
    await finishItem(db, { batchId: id, position: 0 }, { state: 'graded' });
    // Of two requests at once, only one gives anything back.
    await Promise.allSettled([app.batches.delete(space, id), app.batches.delete(space, id)]);
    expect(await queued(db, 'batch', 'batchId')).toEqual([kept.id, kept.id]);
    expect(await app.batches.allowance(space).usage()).toMatchObject({ used: 3 });
  });

  test('one user’s queued scans can be cancelled, and another’s stay', async () => {
    const { app, db, newUser } = await open(create);
    async function busyUser() {
      const space = await newUser();
      const [monitor] = (await app.monitors.add(space, [watched(DOMAIN)])).added;
      return { space, monitor, batch: await app.batches.start(space, domainsIn(DOMAIN)) };
    }
    const [{ space, batch }, other] = [await busyUser(), await busyUser()];
    await app.batches.cancelAll(space);
    await app.monitorScans.cancelAll(space);
    expect(await queued(db, 'batch', 'batchId')).toEqual([other.batch.id]);
    expect(await queued(db, 'monitor', 'id')).toEqual([other.monitor.id]);
    expect((await app.batches.get(space, batch.id)).items).toMatchObject([{ error: 'This scan was cancelled.' }]);
  });

  test('the longest list can be watched', async () => {
    const { app, newUser } = await open(create, { MONITORS_PER_USER: '0' });
    const space = await newUser();
    expect((await app.monitors.add(space, missing(LONG).map(watched))).added.length).toBe(LONG);
    expect((await app.monitors.portfolio(space)).monitors.length).toBe(LONG);
  });

  test('a webhook that never replies does not hold up another user’s, however many teams it is in', async () => {
    const { app, db, newUser } = await open(create);
    const silent = createServer();
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    const receiver = await startReceiver();
    onTestFinished(() => {
      receiver.close();
      silent.close().closeAllConnections();
    });
    async function alertsTo(space, webhookUrl, count) {
      await app.alerts.channels.changeSettings(space, { sendsEmail: false, webhookUrl });
      for (const domain of missing(count)) {
        const changes = { new: [], fixed: [], records: [{ type: 'NS', added: ['ns.example.'], removed: [] }] };
        await app.alerts.grouping.observe(
          db,
          { spaceId: space.id, domain, scanId: null },
          { changes, state: { records: {} } },
        );
      }
    }
    const { sponsor } = await newUser();
    for (const name of ['A', 'B', 'C', 'D', 'E'])
      await alertsTo(await app.teams.create(sponsor, name), `http://127.0.0.1:${silent.address().port}`, 8);
    await alertsTo(await newUser(), receiver.url, 1);
    await app.jobs.work(['webhook']);
    await eventually(() => receiver.requests).toHaveLength(1);
  });
});

test.runIf(DATABASES.PostgreSQL).for([
  ['monitor', (app, space) => app.monitors.add(space, [watched(DOMAIN)])],
  ['batch', (app, space) => app.batches.start(space, domainsIn(DOMAIN))],
])('an account can be deleted while the scan of its %s is being stored', async ([kind, start]) => {
  const { app, db, newUser } = await open(DATABASES.PostgreSQL);
  const space = await newUser();
  await start(app, space);
  const results = async () => (await app.metrics.jobs.get()).values.map(({ labels }) => labels.result);
  // A deletion locks the account and its space first, and then all that goes with it.
  await db.transaction(async (deletion) => {
    await deletion.execute(sql`select from users, spaces for update`);
    await app.jobs.work([kind]);
    const blocked = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    await eventually(() => db.execute(blocked)).toHaveLength(1);
    await deletion.execute(sql`delete from users`);
  });
  await eventually(() => results()).not.toEqual([]);
  expect(await results()).toEqual(['done']);
});

test.runIf(behindPgBouncer)('processes that start together behind PgBouncer share their jobs', async () => {
  const { settings, remove } = await behindPgBouncer();
  const start = () => createApp(parseSettings({ LOG_LEVEL: 'error', ...settings }), scanningIn(lab));
  const apps = await Promise.all([start(), start(), start()]);
  onTestFinished(() => Promise.all(apps.map((app) => app.close())).then(remove));
  const space = await newSpace(apps[0]);
  const { id } = await apps[0].batches.start(space, domainsIn(DOMAIN));
  await apps[1].jobs.work(['batch']);
  await eventually(() => apps[2].batches.get(space, id)).toMatchObject({ items: [{ state: 'graded' }] });
});
