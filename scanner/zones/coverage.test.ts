import { expect, test } from 'vitest';
import { DOMAIN, findingsOf, resultOf } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { LIMITS } from '../limits.ts';
import { cutReport } from '../report/cut.ts';

const offline = (file, origin = DOMAIN) => strictScanner({}).audit(`$TTL 1h\n${file}`, { origin, offline: true });
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const INHERITED = ['missing-dmarc-record', 'missing-caa-record'];

test.for([DOMAIN, 'shop.co.uk'])('offline, %s lacks the DMARC and CAA records that its file lacks', async (origin) => {
  const report = await offline('www A 192.0.2.80', origin);
  expect(findingsOf(report)).toEqual(expect.arrayContaining(INHERITED.map((id) => `${id}:missing`)));
  expect(report.grade.provisional).toBe(false);
});

test('offline, a subzone may inherit them', async () => {
  const report = await offline('www A 192.0.2.80', `eu.${DOMAIN}`);
  for (const id of INHERITED) expect(resultOf(report, id)).toMatchObject({ state: 'unknown', outOfReach: true });
  expect(report.grade.provisional).toBe(false);
});

test.for([
  ['app CNAME gone.azurewebsites.net.', 'subdomain-takeover'],
  ['app CNAME app.vendor.example.', 'subdomain-takeover'],
  ['app ALIAS gone.azurewebsites.net.', 'subdomain-takeover'],
  ['app ALIAS app.vendor.example.', 'cname-to-expired-domain'],
  ['s1._domainkey CNAME key.vendor.example.', 'cname-to-expired-domain'],
  ['old DNAME vendor.example.', 'cname-to-expired-domain'],
  ['blog NS ns.vendor.example.', 'nameserver-takeover'],
  ['eu MX 1 mx.vendor.example.', 'expired-domain-dependency'],
  ['_sip._tcp SRV 0 0 1 sip.vendor.example.', 'expired-domain-dependency'],
  ['eu TXT "v=spf1 include:vendor.example -all"', 'expired-domain-dependency'],
  ['_smtp._tls.eu TXT "v=TLSRPTv1; rua=mailto:a@vendor.example"', 'expired-domain-dependency'],
])('offline, %j is out of the reach of %s', async ([line, id]) => {
  const report = await offline(line);
  expect(resultOf(report, id)).toMatchObject({ state: 'unknown', outOfReach: true });
  expect(report.grade.provisional).toBe(false);
});

test('the coverage counts the names in the file, and those outside it that went unasked', async () => {
  const { coverage, notices } = await offline('a CNAME a.vendor.example.\nb A 192.0.2.80\nb TXT "x"');
  expect(coverage).toMatchObject({
    names: 2,
    sources: { zone: 2 },
    advice: expect.stringContaining('with look-ups allowed'),
  });
  expect(coverage.summary).toContain(
    '2 names in the zone file, with 3 records. We did not look up 1 outside name, because the audit is offline.',
  );
  expect(notices.join()).not.toContain('did not look up');
});

test.for([
  ['a limit', numbered(LIMITS.auditRecordsPerSet + 1, (index) => `@ TXT "${index}"`), 'missing-spf-record'],
  ['a loop', '_dmarc CNAME _dmarc', 'missing-dmarc-record'],
])('%s leaves a check open, offline too', async ([, file, id]) => {
  const report = await offline(file);
  expect([resultOf(report, id).open, report.grade.provisional]).toEqual([true, true]);
});

test('findings that are not shown were still checked', async () => {
  const report = await offline(numbered(LIMITS.findingsPerCheck + 2, (index) => `n${index} TXT "v=spf1 +all"`));
  expect(resultOf(report, 'spf-policy').reason).toBeUndefined();
  const countIn = ({ issues }) => issues.filter(({ check }) => check === 'spf-policy').length;
  const cut = cutReport(report);
  expect([countIn(report), countIn(cut)]).toEqual([LIMITS.findingsPerCheck + 2, LIMITS.findingsPerCheck]);
  expect(cut.notices).toContainEqual(expect.stringContaining('2 more findings are not shown'));
  expect(report.grade.provisional).toBe(false);
});

test('a finding keeps all its names until it is cut', async () => {
  const report = await offline(numbered(LIMITS.namesPerFinding + 3, (index) => `n${index} A 10.0.0.1`));
  const countIn = ({ issues }) => issues.find(({ check }) => check === 'private-ip-resolution').names.length;
  const cut = cutReport(report);
  expect([countIn(report), countIn(cut)]).toEqual([LIMITS.namesPerFinding + 3, LIMITS.namesPerFinding]);
  expect(cut.notices).toContainEqual(expect.stringContaining('3 more names are not shown'));
});
