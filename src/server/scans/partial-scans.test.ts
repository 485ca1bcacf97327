// What the services make of a provisional grade, and of a scan that did not finish.
import { afterAll, expect, test, vi } from 'vitest';
import { sampleWorld } from '#scanner/lab/samples.ts';
import { appOn, newSpace } from '#tests/support/app.ts';
import { openEmpty } from '#tests/support/database.ts';
import { eventually } from '#tests/support/eventually.ts';
import { withLab } from '#tests/support/lab.ts';
import { unfinished, withOpenChecks } from '#tests/support/partial-reports.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { messageOf } from '../alerts/words.ts';
import { domainsIn } from '../batches/domain-lists.ts';
import { batchCsv, portfolioCsv } from '../monitoring/tables.ts';
import { toDoOf } from '../monitoring/to-do.ts';
import { badgeOf } from './badge.ts';

const [claimable, bakery] = await withLab(sampleWorld(), (lab) =>
  Promise.all(['old-campaign.example', 'bakery.example'].map((domain) => strictScanner(lab).scan(domain))),
);
const missed = withOpenChecks(claimable);
const { domain } = claimable;
const { openChecks } = missed.grade;

const database = await openEmpty();
const app = await appOn(database, { MONITOR_CONFIRM_SECONDS: '0' });
await app.jobs.work(['monitor', 'batch']);
afterAll(() => app.close().then(database.close));

const scan = vi.spyOn(app.scanThread, 'scan');
const scansGive = (report) =>
  scan.mockClear().mockImplementation(async () => ({ ...report, scanDate: new Date().toISOString() }));
const newUser = () => newSpace(app);

async function publicScan(report, order = {}) {
  scansGive(report);
  const ticket = await app.scans.admit({ domain: report.domain, audience: { isPublic: true }, fresh: true, ...order });
  return ticket.follow(() => {}, new AbortController().signal);
}

async function published() {
  const statistics = await app.lists.refresh();
  const text = JSON.stringify([statistics, await app.lists.recentScans(), await app.lists.domains(100)]);
  return { text, counted: statistics.threat_summary.total_domains };
}

test('a provisional scan that misses a claimable name lifts nothing, and a final one does', async () => {
  expect([claimable.unlisted, missed.grade]).toMatchObject(['claimable', { grade: 'A+', provisional: true }]);
  await publicScan(claimable);
  for (const _ of ['once', 'twice']) expect(await publicScan(missed)).toMatchObject({ unlisted: 'claimable' });
  expect(await published()).toEqual({ text: expect.not.stringContaining(domain), counted: 0 });

  expect(await publicScan({ ...bakery, domain })).not.toHaveProperty('unlisted');
  expect(await published()).toEqual({ text: expect.stringContaining(domain), counted: 1 });
});

test('a claimable name outlasts a scan to which the certificate logs did not answer', async () => {
  const logged = { ...bakery, domain: 'logged.example' };
  await publicScan({ ...logged, unlisted: 'claimable' });
  const coverage = { ...bakery.coverage, silentSources: ['certificate'] };
  expect(await publicScan({ ...logged, coverage })).toMatchObject({ unlisted: 'claimable' });
  const certificateLogs = [{ service: 'Cert Spotter', state: 'partial', names: 100, reason: 'It was late.' }];
  expect(await publicScan({ ...logged, coverage: { ...bakery.coverage, certificateLogs } })).toMatchObject({
    unlisted: 'claimable',
  });
});

test('a request to be unlisted outlasts a scan that could not read it', async () => {
  const shy = { ...bakery, domain: 'shy.example' };
  await publicScan({ ...shy, unlisted: 'requested' });
  await publicScan({ ...shy, failedLookups: ['_zoneward.shy.example TXT'] });
  expect((await published()).text).not.toContain('shy.example');
});

test('a provisional grade is not listed, counted or reused', async () => {
  const { counted } = await published();
  await publicScan(withOpenChecks(bakery, ['spf-policy']));
  expect(await published()).toEqual({ text: expect.not.stringContaining(bakery.domain), counted });
  expect(await publicScan(bakery, { fresh: false })).not.toHaveProperty('isCached');
  expect(await publicScan(bakery, { fresh: false })).toMatchObject({ isCached: true });
});

test('an unfinished scan is free, and the earlier report stands', async () => {
  const earlier = await publicScan(claimable);
  const allowance = app.allowances.ofUser(await newUser());
  expect(await publicScan(unfinished(claimable), { allowance })).toMatchObject({ issues: claimable.issues });
  expect(await allowance.usage()).toMatchObject({ used: 0 });
  expect(await app.reports.latestPublic(domain)).toEqual(earlier);
});

test('the badge counts the open checks, and is not green', () => {
  const colourOf = (grade) => badgeOf(grade).match(/fill="#\w{6}"/g)[1];
  expect(badgeOf({ grade: 'A+', provisional: true, openChecks: 3 })).toContain('A+ (provisional, 3 checks open)');
  expect(colourOf(missed.grade)).toBe(colourOf(undefined));
  expect(colourOf(bakery.grade)).not.toBe(colourOf(undefined));
});

test('a monitor keeps what it could not check again, and its alerts say that they are partial', async () => {
  const space = await newUser();
  scansGive(claimable);
  const [{ id }] = (await app.monitors.add(space, [{ domain, frequency: 'daily', dkimSelectors: [], hosts: [] }]))
    .added;
  const monitor = () => app.monitors.get(space, id);
  await eventually(monitor).toMatchObject({ grade: claimable.grade.grade });
  const { findings } = await monitor();
  const trend = [claimable.securityScore];

  scansGive(missed);
  await app.monitors.checkNow(space, id);
  await eventually(monitor).toMatchObject({ isProvisional: true, openChecks, findings, trend });
  expect(portfolioCsv([await monitor()], '')).toMatch(new RegExp(`,${trend[0]},[^,]+,daily,${openChecks},0,\r\n$`));
  expect((await app.reports.history(space, { domain, page: 1 })).scans[0]).toMatchObject({ openChecks });

  scansGive({ ...missed, records: { ...missed.records, MX: [{ host: domain, type: 'MX', value: '5 new.example.' }] } });
  await app.monitors.checkNow(space, id);
  await eventually(() => app.alerts.list(space, {})).toMatchObject([{ fixed: [], openChecks }]);
  const [alert] = await app.alerts.list(space, {});
  expect(messageOf([alert])).toMatchObject({
    headline: expect.stringMatching(/MX changed; provisional, \d+ checks? open$/),
    notes: [expect.stringContaining('more may be wrong')],
  });

  const { reportId } = await monitor();
  scansGive(unfinished(missed));
  await app.monitors.checkNow(space, id);
  await eventually(monitor).toMatchObject({ error: 'The scan ran out of time.', reportId, findings, trend });
  expect(await app.alerts.list(space, {})).toEqual([alert]);
  await app.monitors.delete(space, id);
});

test('the to-do list is no all-clear after a provisional or an unfinished scan', () => {
  const toDo = (known) => toDoOf(known, [], '2030-01-01');
  const whole = toDo({ latest: claimable });
  expect(whole).toMatchObject({ findings: expect.arrayContaining([expect.anything()]), caveat: undefined });
  expect(toDo({ latest: missed, lastFinal: claimable })).toEqual({
    findings: whole.findings,
    caveat: expect.stringContaining('provisional'),
  });
  expect(toDo({ latest: bakery, monitor: { error: 'No time.', lastScanAt: '2999' } }).caveat).toContain('no grade');
});

test('a batch counts open checks, and tries an unfinished scan again before it gives no grade', async () => {
  const space = await newUser();
  async function batchOf(report) {
    scansGive(report);
    const { id } = await app.batches.start(space, domainsIn(report.domain));
    await eventually(() => app.batches.get(space, id)).toMatchObject({ done: 1 });
    return app.batches.get(space, id);
  }
  const cut = await batchOf({ ...unfinished(claimable), domain: 'cut.example' });
  expect(cut.items).toMatchObject([{ state: 'failed', grade: null, reportId: null, worst: { severity: 'critical' } }]);
  expect(scan.mock.calls.filter(([asked]) => asked === 'cut.example').map(([, { thorough }]) => thorough)).toEqual([
    true,
    true,
  ]);
  expect(await app.batches.allowance(space).usage()).toMatchObject({ used: 0 });
  expect(batchCsv(await batchOf(missed), '')).toMatch(new RegExp(`,A\\+,100,yes,.*,graded,${openChecks}\r\n$`));
});
