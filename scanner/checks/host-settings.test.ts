import { expect, test } from 'vitest';
import { findingsOf, scanLab, WITHOUT_SEARCH, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { addressRecords, HOSTS } from '../lab/hosts.ts';
import { MANAGED_DOMAIN, MANAGED_HOSTS } from '../lab/managed-hosts.ts';
import { QUIRKS } from '../lab/quirks.ts';
import { CHECKS } from './index.ts';

const warningsOf = ({ issues }) => findingsOf({ issues: issues.filter(({ type }) => type !== 'info') });

test.concurrent.for([
  ['Cloudflare', 'dns-cookies'],
  ['Amazon Route 53', 'dns-response-size'],
  ['Azure DNS', 'dns-amplification-risk'],
  ['Google Cloud DNS', 'nsec3-parameters'],
  ['GoDaddy', 'dns-amplification-risk'],
])('a well-run domain at %s gets no warning, and a note from %s', async ([host, check]) => {
  const report = await withLab(MANAGED_HOSTS[host], (lab) => strictScanner(lab).scan(MANAGED_DOMAIN));
  expect(warningsOf(report)).toEqual([]);
  expect(report.grade).toMatchObject({ score: 100, provisional: false });
  expect(report.issues.find((issue) => issue.check === check)).toMatchObject({
    description: expect.stringContaining(`Only ${host} can change this`),
    recommendation: expect.stringContaining(`ask ${host}`),
    fix: { snippets: [] },
  });
});

const NS = ['ns01.domaincontrol.com', 'ns02.domaincontrol.com'];
const others = {
  'domaincontrol.com': [HOSTS.ns1, HOSTS.ns2]
    .map((host, index) => addressRecords({ ...host, name: NS[index] }))
    .join('\n'),
};
const scan = (spec) => scanLab({ others, scanner: { checks: WITHOUT_SEARCH }, ...spec });
const NO_TCP = QUIRKS['no-tcp'];

test.concurrent.for([
  ['only the host’s server has it', { ns1: NO_TCP }, []],
  ['the owner’s server has it too', { ns1: NO_TCP, ns2: NO_TCP }, ['tcp-fallback:no-tcp']],
  ['it is an open transfer', { ns1: QUIRKS.leaky }, ['zone-transfer-vulnerability:open']],
])('with one server at a host and one of the owner’s, when %s', async ([, traits, warnings]) => {
  expect(warningsOf(await scan({ ns: [NS[0], HOSTS.ns2.name], traits }))).toEqual(warnings);
});

test.concurrent('a host that only copies the zone does not answer for how it is signed', async () => {
  const report = await scan({ registryNs: NS, dnssec: { presigned: 'ed448' } });
  const issue = report.issues.find(({ outcome }) => outcome === 'iterations');
  expect([issue.severity, issue.evidence[0].server]).toEqual(['low', expect.stringContaining('domaincontrol.com')]);
});

test('nothing critical or high is excused as a setting', () => {
  const settings = CHECKS.flatMap(({ outcomes }) => Object.values(outcomes)).filter(({ settingOf }) => settingOf);
  expect(new Set(settings.map(({ severity }) => severity))).toEqual(new Set(['medium', 'low', 'info']));
});
