import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { saveScan } from '#db/queries/scans.ts';
import { sampleWorld } from '#scanner/lab/samples.ts';
import { statisticsSchema } from '#src/shared/statistics.ts';
import { DATABASES, openEmpty } from '#tests/support/database.ts';
import { withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { PublicLists } from './public-lists.ts';

const NAMES = ['well-kept', 'bakery', 'side-project', 'broken-into', 'flaky'];
const reports = await withLab(sampleWorld(), (lab) =>
  Promise.all(NAMES.map((name) => strictScanner(lab).scan(`${name}.example`))),
);
const [wellKept, bakery, sideProject] = reports;
const sum = (count) => reports.reduce((total, report) => total + count(report), 0);

describe.for(Object.entries(DATABASES))('on %s', ([, create]) => {
  const given = {};
  const add = async (report) => given.lists.add(given.db, await saveScan(given.db, report, { isPublic: true }));
  beforeAll(async () => {
    Object.assign(given, await openEmpty(create));
    given.lists = new PublicLists(given.db, { define() {} });
    for (const report of reports) await add(report);
    // It lands last, and is older.
    await add({ ...sideProject, domain: bakery.domain, scanDate: '2020-01-01T00:00:00.000Z' });
    given.all = statisticsSchema.parse(await given.lists.refresh());
  });
  afterAll(() => given.close());

  test('the summary counts each domain’s latest scan', () => {
    const countIn = (state) => sum(({ checks }) => checks.filter((check) => check.state === state).length);
    const tests = countIn('passed') + countIn('found');
    expect(given.all.threat_summary).toEqual({
      total_domains: 5,
      total_tests: tests,
      domains_with_critical_issues: 1,
      average_issues_per_domain: expect.closeTo(sum(({ summary }) => summary.criticalIssues + summary.warnings) / 5, 1),
      overall_pass_rate: expect.closeTo((100 * countIn('passed')) / tests, 0.9),
    });
  });

  test('the halls', () => {
    expect(given.all.hall_of_fame).toMatchObject([
      { domain_name: 'well-kept.example', security_score: 'A+', highlights: ['DNSSEC', 'DMARC reject', 'DKIM', 'CAA'] },
      { domain_name: 'bakery.example', score: 96 },
    ]);
    expect(given.all.hall_of_shame).toMatchObject([
      {
        domain_name: 'broken-into.example',
        critical_issues_count: 1,
        key_problems: expect.arrayContaining([expect.stringContaining('TXT')]),
      },
      { domain_name: 'side-project.example' },
      { domain_name: 'flaky.example' },
    ]);
  });

  test('what is commonest, and where', () => {
    const { misconfigurations, misconfigurations_by_provider, misconfigurations_by_country, abused_providers } =
      given.all;
    expect(misconfigurations[0]).toMatchObject({ check: 'missing-caa-record', count: 3, percentage: 60 });
    const { issue_name } = misconfigurations[0];
    expect(misconfigurations_by_provider).toEqual([
      { provider_name: 'dnshost.example', affected_domains_count: 4, most_frequent_issue: issue_name },
    ]);
    expect(misconfigurations_by_country).toMatchObject([
      { country_name: 'Netherlands', misconfigured_count: 3, most_common_issue: issue_name },
      { country_code: 'DE', misconfigured_count: 1 },
    ]);
    expect(abused_providers).toMatchObject([{ provider_name: 'dnshost.example', flagged_domains_count: 1 }]);
    expect(given.all.provider_stats).toMatchObject([
      {
        domains_analyzed: 5,
        average_score: Math.round(sum(({ securityScore }) => securityScore) / 5),
        grade_distribution: { 'A+': 1, A: 1, B: 0, C: 1 },
      },
    ]);
  });

  test('name servers are graded by their own checks alone', () => {
    const of = (name) => given.all.nameserver_analysis.find(({ domain }) => domain === `${name}.example`);
    expect(of('side-project')).toMatchObject({ grade: 'A+', totalNs: 2, reachableNs: 2, warnings: [] });
    expect(of('flaky')).toMatchObject({ grade: 'B', totalNs: 3, reachableNs: 2, soaResponding: 2 });
  });

  test('reading gives what was saved, and a provisional grade or a request to be unlisted ends a place', async () => {
    const later = { scanDate: new Date(Date.now() + 60_000).toISOString() };
    await add({ ...wellKept, ...later, grade: { ...wellKept.grade, provisional: true } });
    await add({ ...bakery, ...later, unlisted: 'requested' });
    expect(await given.lists.statistics()).toEqual(given.all);
    expect(await given.lists.refresh()).toMatchObject({ hall_of_fame: [], threat_summary: { total_domains: 3 } });
  });
});
