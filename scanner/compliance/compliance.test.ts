import { expect, test } from 'vitest';
import { DOMAIN, dmarc, failing, labSpec, NULL_MX, scanLab, spf, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { CHECKS } from '../checks/index.ts';
import { DKIM_KEYS, dkimRecord } from '../lab/dkim-keys.ts';
import { LIMITS } from '../limits.ts';
import { assess } from './assess.ts';
import { CONDITIONS, outcomesOf } from './conditions.ts';
import { observe } from './observe.ts';
import { PROFILE_IDS, PROFILES, profilesNamed } from './profiles.ts';

const checksFor = (ids) =>
  CHECKS.filter(({ id }) => ids.some((each) => outcomesOf(CONDITIONS[each]).some((one) => one.startsWith(`${id}/`))));
const scanFor = (ids, spec = {}) =>
  scanLab({
    dnssec: false,
    ...spec,
    scanner: { checks: checksFor(ids), scansMailServers: ids.includes('starttls'), ...spec.scanner },
  });
const statesIn = (observed, ids) => Object.fromEntries(ids.map((id) => [id, observed[id].state]));

test('every outcome that a condition names is in the catalogue', () => {
  const known = CHECKS.flatMap(({ id, outcomes }) => Object.keys(outcomes).map((outcome) => `${id}/${outcome}`));
  expect(
    Object.values(CONDITIONS)
      .flatMap(outcomesOf)
      .filter((id) => !known.includes(id)),
  ).toEqual([]);
});

test('each profile has distinct requirements, some of them unseen, and each condition is used', () => {
  expect(PROFILES.map(({ id }) => id)).toEqual(PROFILE_IDS);
  for (const { requirements } of PROFILES) {
    expect(new Set(requirements.map(({ id }) => id)).size).toBe(requirements.length);
    expect(requirements.some(({ unseen }) => unseen)).toBe(true);
  }
  const used = new Set(
    PROFILES.flatMap(({ requirements }) => requirements.flatMap(({ condition }) => condition ?? [])),
  );
  expect([...used].sort()).toEqual(Object.keys(CONDITIONS).sort());
});

const [MET, NOT_MET, UNSEEN, EXEMPT] = ['met', 'not-met', 'not-checked', 'not-applicable'];
const NO_KEY = ['selector1._domainkey TXT'];
const sts = (mode, mx = `mail.${DOMAIN}`) => ({
  records: '_mta-sts TXT "v=STSv1; id=1"\nmta-sts A 192.0.2.80',
  stsPolicy: { body: `version: STSv1\nmode: ${mode}\nmx: ${mx}\nmax_age: 604800\n` },
});

// biome-ignore format: a table
test.concurrent.for([
  ['the healthy domain', {}, { spf: MET, 'spf-of-sender': MET, dkim: MET, 'dkim-1024-bits': UNSEEN, dmarc: MET, 'dmarc-reject': MET, 'dmarc-any-address': MET, 'dmarc-reports-arrive': MET, 'dmarc-reports-to-cisa': NOT_MET, starttls: MET, 'tls-1.2': MET, 'mta-sts': NOT_MET, 'tls-rpt': NOT_MET }],
  ['a domain without mail', { records: NULL_MX, drop: NO_KEY }, { spf: MET, 'spf-of-sender': EXEMPT, dkim: EXEMPT, 'dmarc-any-address': NOT_MET, starttls: EXEMPT, 'mta-sts': EXEMPT, 'tls-rpt': EXEMPT }],
  ['no SPF record', { drop: ['@ TXT'] }, { spf: NOT_MET, 'spf-of-sender': NOT_MET }],
  ['SPF that lets anyone send', { records: spf('+all') }, { spf: NOT_MET }],
  ['SPF with macros', { records: spf('include:%{i}.shop.example -all') }, { spf: UNSEEN }],
  ['a failed look-up of SPF', { traits: failing(/^shop.example TXT/) }, { spf: UNSEEN, 'spf-of-sender': UNSEEN }],
  ['a key under an unusual selector', { drop: NO_KEY, records: dkimRecord('q7', DKIM_KEYS.rsa512) }, { dkim: UNSEEN, 'dkim-1024-bits': UNSEEN }],
  ['a short key under a given selector', { records: dkimRecord('q7', DKIM_KEYS.rsa512), scan: { dkimSelectors: ['q7'] } }, { dkim: NOT_MET, 'dkim-1024-bits': NOT_MET }],
  ['a sound key under a given selector', { scan: { dkimSelectors: ['selector1'] } }, { 'dkim-1024-bits': MET }],
  ['no key under a given selector', { scan: { dkimSelectors: ['q7'] } }, { dkim: NOT_MET, 'dkim-1024-bits': UNSEEN }],
  ['only a revoked key', { records: 'selector1._domainkey TXT "v=DKIM1; p="' }, { dkim: UNSEEN }],
  ['no DMARC record', { drop: ['_dmarc TXT'] }, { dmarc: NOT_MET, 'dmarc-reject': NOT_MET, 'dmarc-reports-arrive': NOT_MET }],
  ['only the registry’s DMARC record', { drop: ['_dmarc TXT'], others: { example: dmarc('p=reject; psd=y') } }, { dmarc: NOT_MET, 'dmarc-reject': NOT_MET }],
  ['a DMARC record behind an alias', { drop: ['_dmarc TXT'], records: '_dmarc CNAME d.host.example.', others: { 'host.example': 'd TXT "v=DMARC1; p=reject"' } }, { 'dmarc-reject': MET }],
  ['a failed look-up of DMARC', { traits: failing(/^_dmarc/) }, { dmarc: UNSEEN, 'dmarc-reports-to-cisa': UNSEEN }],
  ['no policy', { records: dmarc('adkim=s') }, { dmarc: NOT_MET }],
  ['quarantine, which is no finding', { records: dmarc('p=quarantine; ruf=mailto:a@shop.example') }, { dmarc: MET, 'dmarc-reject': NOT_MET, 'dmarc-any-address': MET, 'dmarc-reports-arrive': NOT_MET }],
  ['reject in test mode', { records: dmarc('p=reject; t=y') }, { 'dmarc-reject': NOT_MET }],
  ['reject for a part', { records: dmarc('p=reject; pct=50') }, { 'dmarc-reject': NOT_MET }],
  ['reports that cannot arrive', { records: dmarc('p=none; rua=mailto:a@gone.example') }, { 'dmarc-reports-arrive': NOT_MET }],
  ['CISA’s address among others', { records: dmarc('p=none; rua=mailto:a@shop.example, mailto:Reports@dmarc.cyber.dhs.gov') }, { 'dmarc-reports-to-cisa': MET, 'dmarc-reports-arrive': UNSEEN }],
  ['mail servers left alone', { scanner: { scansMailServers: false } }, { starttls: UNSEEN, 'tls-1.2': UNSEEN }],
  ['an enforced policy, with mail servers left alone', sts('enforce'), { 'mta-sts': MET }],
  ['a policy on trial', sts('testing'), { 'mta-sts': MET }],
  ['a policy on trial for other servers', sts('testing', 'mx.other.example'), { 'mta-sts': NOT_MET }],
  ['a policy that is switched off', sts('none'), { 'mta-sts': NOT_MET }],
  ['TLS reports', { records: '_smtp._tls TXT "v=TLSRPTv1; rua=mailto:tls@shop.example"' }, { 'tls-rpt': MET }],
])('%s', async ([, spec, wanted], { expect }) => {
  const ids = Object.keys(wanted);
  expect(statesIn(observe(await scanFor(ids, spec)), ids)).toEqual(wanted);
});

test('a zone file shows all its keys, and nothing of its mail servers', async () => {
  const zone = `$ORIGIN ${DOMAIN}.\n$TTL 1h\n@ MX 10 mail\nmail A 11.0.0.1\n${spf('mx -all')}\n${dmarc('p=reject')}\n${dkimRecord('q7', DKIM_KEYS.rsa2048)}`;
  const wanted = { spf: MET, 'dkim-1024-bits': MET, 'dmarc-reject': MET, starttls: UNSEEN };
  const report = await withLab(labSpec({ dnssec: false }), (lab) => strictScanner(lab).audit(zone, { offline: true }));
  expect(statesIn(observe(report, { isZoneFile: true }), Object.keys(wanted))).toEqual(wanted);
});

test('a report that is old, cut or without a grade meets nothing that it did not see', async () => {
  const report = await scanFor(['dmarc-reports-arrive']);
  expect(statesIn(observe(report), ['dmarc-reports-arrive', 'dmarc', 'starttls'])).toEqual({
    'dmarc-reports-arrive': MET,
    dmarc: MET,
    starttls: UNSEEN,
  });
  const old = { ...report, grade: { ...report.grade, openChecks: undefined } };
  expect(observe(old)['dmarc-reports-arrive'].state).toBe(UNSEEN);
  const note = { check: 'enhanced-dmarc-analysis', outcome: 'bad-report-address', names: [DOMAIN] };
  expect(observe({ ...report, issues: Array(LIMITS.findingsPerCheck).fill(note) }).dmarc.state).toBe(UNSEEN);
  const failed = Object.values(observe({ status: 'error', error: 'No answer.' }));
  expect(new Set(failed.map(({ state, detail }) => `${state} ${detail}`))).toEqual(new Set([`${UNSEEN} No answer.`]));
});

test('a requirement is accepted while all its findings are, and a lack that is no finding never is', async () => {
  const observed = observe(await scanFor(['dmarc'], { records: dmarc('p=none; rua=mailto:a@shop.example') }));
  const acceptance = {
    check: 'enhanced-dmarc-analysis',
    outcome: 'not-enforced',
    name: `_dmarc.${DOMAIN}`,
    reason: 'Still reading reports',
    until: '2030-01-31',
  };
  const resultOn = (day, id) =>
    assess(profilesNamed(['bod-18-01'])[0], observed, [acceptance], day).requirements.find((each) => each.id === id);
  expect(resultOn('2030-01-31', 'dmarc-reject')).toMatchObject({ state: 'accepted', accepted: [acceptance] });
  expect(resultOn('2030-02-01', 'dmarc-reject').state).toBe(NOT_MET);
  expect(resultOn('2030-01-31', 'reports-to-cisa').state).toBe(NOT_MET);
  expect(resultOn('2030-01-31', 'https').state).toBe('not-visible');
});
