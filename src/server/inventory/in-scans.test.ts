import { afterAll, expect, test } from 'vitest';
import { monitorOfDomain } from '#db/queries/monitors.ts';
import { LIMITS } from '#scanner';
import { startLab } from '#scanner/lab/lab.ts';
import { newSpace } from '#tests/support/app.ts';
import { openEmpty } from '#tests/support/database.ts';
import { eventually } from '#tests/support/eventually.ts';
import { DOMAIN } from '#tests/support/lab.ts';
import { scanningIn } from '#tests/support/scanner.ts';
import { createApp } from '../app.ts';
import { parseSettings } from '../config/settings.ts';

// More than a stored report shows.
const DEAD = Array.from({ length: LIMITS.namesPerFinding + 1 }, (_, index) => `q${100 + index}`);
const worldWith = (dead, pages) => ({
  domains: {
    [DOMAIN]: {
      dnssec: false,
      records: ['q7 CNAME q7.s3.amazonaws.com.', ...dead.map((label) => `${label} CNAME nothing`)].join('\n'),
    },
  },
  others: { 'amazonaws.com': '*.s3 A 192.0.2.80' },
  pages,
});

const [lab, database] = await Promise.all([startLab(worldWith(DEAD)), openEmpty()]);
const settings = parseSettings({ LOG_LEVEL: 'error', MONITOR_CONFIRM_SECONDS: '0' });
const app = await createApp(settings, { database, ...scanningIn(lab), pollingSeconds: 0.5 });
await app.jobs.work(['monitor']);
afterAll(() => app.close().then(lab.close));

test('faults on listed names are told once, and as fixed only when they are seen gone', async () => {
  const space = await newSpace(app);
  const row = () => monitorOfDomain(database.db, space.id, DOMAIN);
  /** Gives the alerts, the oldest first, once the scans that `start` leads to have ended. */
  async function alertsAfter(start) {
    const before = (await row())?.scanId ?? null;
    await start();
    await eventually(row).toMatchObject({ scanId: expect.toSatisfy((id) => id !== before), state: { rechecks: 0 } });
    const namesIn = (findings) => findings.flatMap(({ names }) => names.map((name) => name.split('.')[0]));
    return (await app.alerts.list(space, {})).map((alert) => [namesIn(alert.new), namesIn(alert.fixed)]).reverse();
  }
  const upload = (labels) => app.inventories.upload(space, [{ zone: DOMAIN, names: labels.join('\n') }]);

  expect(await alertsAfter(() => upload(['q7', ...DEAD]))).toEqual([[DEAD, []]]);
  expect(await alertsAfter(() => upload(['q7']))).toHaveLength(1);

  const noBucket = { status: 404, body: 'The specified bucket does not exist' };
  lab.update(worldWith(DEAD.slice(1), { [`q7.${DOMAIN}`]: noBucket }));
  const later = await alertsAfter(() => app.monitorScans.queueDue(new Date(Date.now() + 86_400_000)));
  expect(later.slice(1)).toEqual([[['q7'], [DEAD[0]]]]);

  const { scanId, state } = await row();
  const report = await app.reports.find(scanId, { spaceIds: [space.id] });
  expect([report.coverage.listed, report.toRevisit]).toEqual([{ names: 1, checked: 1 }, undefined]);
  expect(state.toRevisit).toHaveLength(DEAD.length);
});
