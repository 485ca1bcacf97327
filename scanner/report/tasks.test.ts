import { expect, test } from 'vitest';
import { strictScanner } from '#tests/support/scanner.ts';
import { findingsAt, occurrencesOf } from './compare.ts';
import { reportCsv } from './export/report-csv.ts';
import { reportMarkdown } from './export/report-markdown.ts';
import { asNamedTasks, asTasks, findingsBehind } from './tasks.ts';
import { anchorOf, firstFixes } from './views.ts';

const LOCK = 'The domain seems unused for mail, but is not fully protected';
const audit = (records) =>
  strictScanner({}).audit(`$TTL 1h\n@ A 192.0.2.1\n${records}`, { origin: 'shop.example', offline: true });

test('an unused domain is one task for people, and three findings for programs', async () => {
  const report = await audit('');
  const rows = asTasks(report.issues).filter(({ task }) => task);
  expect(rows.map(({ title, severity }) => [title, severity])).toEqual([[LOCK, 'high']]);
  expect(rows[0].fix.snippets[0].text.split('\n')).toHaveLength(3);
  expect(findingsBehind(rows[0], report.issues).map(({ check }) => check)).toEqual([
    'missing-spf-record',
    'missing-dmarc-record',
    'missing-mx-records',
  ]);
  const named = asNamedTasks(findingsAt(occurrencesOf(report))).filter(({ task }) => task);
  expect(named.map(({ title, members }) => [title, members.length])).toEqual([[LOCK, 3]]);
  expect(anchorOf(rows[0], report.issues)).toBe('missing-spf-record');
  expect(firstFixes(report.issues).filter(({ task }) => task)).toEqual(rows);
  expect(report.grade.description).toContain(LOCK.toLowerCase());
  expect(reportMarkdown(report, String)).toContain(LOCK);
  expect(reportMarkdown(report, String)).not.toContain('has no SPF record');
});

test('it asks whether the domain sends mail, and no “yes” turns mail off', async () => {
  const report = await audit('');
  const { answers } = asTasks(report.issues).find(({ task }) => task).fix.question;
  const records = answers.map(({ snippets }) => snippets.map(({ text }) => text).join('\n'));
  expect(records.map((text) => /-all|p=reject|MX 0/.test(text))).toEqual([false, false, false, true]);
  for (const shown of [reportMarkdown(report, String), reportCsv([report], String).replaceAll('""', '"')])
    for (const text of records) expect(shown).toContain(text.split('\n')[0]);
  const { issues } = await audit(`@ MX 10 @\n${records[0]}`);
  expect(issues.filter(({ check }) => /^missing-(spf|dmarc)/.test(check))).toEqual([]);
});

test('a sign of mail keeps the findings apart', async () => {
  const { issues } = await audit('@ MX 10 @');
  expect(issues.map(({ check }) => check)).toContain('missing-spf-record');
  expect(asTasks(issues)).toEqual(issues);
});

test('a task of one finding is shown as that finding', async () => {
  const { issues } = await audit('@ MX 0 .\n_dmarc TXT "v=DMARC1; p=reject"');
  expect(issues.filter(({ task }) => task)).toHaveLength(1);
  expect(asTasks(issues)).toEqual(issues);
});

test('no other fix needs a mailbox at the domain that the lock closes', async () => {
  const { issues } = await audit('_dmarc TXT "v=DMARC1; p=reject; rua=mailto:dmarc-rua@dmarc.service.gov.uk"');
  expect(issues.map(({ outcome }) => outcome)).toContain('reports-retired');
  expect(JSON.stringify(issues)).not.toContain('dmarc@shop.example');
});
