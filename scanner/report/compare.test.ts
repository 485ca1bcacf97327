import { expect, test } from 'vitest';
import { DOMAIN, dmarc, failing, labReport, spf, withLab } from '#tests/support/lab.ts';
import { withOpenChecks } from '#tests/support/partial-reports.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { DKIM_KEYS, dkimRecord } from '../lab/dkim-keys.ts';
import { compareReports } from './compare.ts';
import { comparisonSchema } from './compare-schema.ts';
import { findingGroups, scoreChange } from './compare-words.ts';

const stored = (report) => ({ ...report, id: crypto.randomUUID() });
const NOTHING = { new: [], fixed: [], unconfirmed: [], records: [] };

function changesBetween(...reports) {
  const comparison = comparisonSchema.parse(compareReports(...reports.map(stored)));
  const named = (kind) => [kind, comparison[kind].map(({ check, names }) => `${check} ${names}`)];
  return { ...Object.fromEntries(['new', 'fixed', 'unconfirmed'].map(named)), records: comparison.records };
}

const changes = async (before, after) => changesBetween(await labReport(before), await labReport(after));

test('two scans of one zone differ in nothing', async () => {
  const [one, two] = [await labReport({ drop: ['@ CAA'] }), await labReport({ drop: ['@ CAA'] })];
  expect(changesBetween(one, two)).toEqual(NOTHING);
  expect(compareReports(stored(one), stored(two)).unchanged.map(({ check }) => check)).toEqual(
    one.issues.map(({ check }) => check),
  );
});

test('what was mended is fixed, what broke is new, and the records say why', async () => {
  expect(await changes({ records: spf('+all') }, { drop: ['_dmarc TXT'] })).toEqual({
    new: [`missing-dmarc-record ${DOMAIN}`],
    fixed: [`spf-policy ${DOMAIN}`],
    unconfirmed: [],
    records: [
      { type: 'SPF', added: [expect.stringContaining('mx -all')], removed: [expect.stringContaining('+all')] },
      { type: 'DMARC', added: [], removed: [expect.stringContaining('p=reject')] },
    ],
  });
});

test('a finding is followed name by name', async () => {
  const privateAt = (...hosts) => ({ records: hosts.map((host) => `${host} A 10.0.0.1`).join('\n') });
  const found = await changes(privateAt('www', 'api'), privateAt('www', 'app'));
  expect(found.new).toEqual([`private-ip-resolution app.${DOMAIN}`]);
  expect(found.fixed).toEqual([`private-ip-resolution api.${DOMAIN}`]);
});

test('a look-up that fails neither fixes a finding nor removes a record', async () => {
  const weak = { records: dmarc('p=none') };
  expect(await changes(weak, { ...weak, traits: failing(/^_dmarc\./) })).toMatchObject({
    fixed: [],
    unconfirmed: expect.arrayContaining([expect.stringContaining('dmarc')]),
    records: [],
  });
});

const records = `${spf('mx -all')}\n@ TXT "note"\n_smtp._tls TXT "v=TLSRPTv1; rua=mailto:tls@${DOMAIN}"`;
const sound = await labReport({ records });

test('a host that has gone is removed', async () => {
  expect(changesBetween(sound, await labReport({ records, drop: ['www A', 'www AAAA'] })).records).toEqual([
    { type: 'A', added: [], removed: [`www.${DOMAIN} 192.0.2.80`] },
    { type: 'AAAA', added: [], removed: [`www.${DOMAIN} 2001:db8::80`] },
  ]);
});

test.concurrent.for([
  /^_smtp/,
  /^www\..* A$/,
  /^shop.example AAAA$/,
  /^shop.example TXT$/,
  /^shop.example MX$/,
  /^selector1\./,
  / CAA$/,
])('while %s fails, no record has gone or come', async (pattern, { expect }) => {
  const failed = await labReport({ records, traits: failing(pattern) });
  expect([changesBetween(sound, failed).records, changesBetween(failed, sound).records]).toEqual([[], []]);
});

test('a server that is down has not been mended', async () => {
  const found = await changes(
    { servers: ['ns1', 'ns2'], traits: { ns2: { allowsTransfers: true } } },
    { traits: failing(/./, ['ns2']) },
  );
  expect(found.fixed).toEqual([]);
  expect(found.unconfirmed).toEqual([expect.stringContaining('zone-transfer')]);
});

test('names that only one scan was given are neither fixed, removed nor added', async () => {
  const records = `unguessable A 10.0.0.1\n${dkimRecord('unguessable', DKIM_KEYS.rsa1024)}`;
  const given = await labReport({
    records,
    dnssec: false,
    scan: { hosts: [`unguessable.${DOMAIN}`], dkimSelectors: ['unguessable'] },
  });
  const plain = await labReport({ records, dnssec: false });
  expect(changesBetween(given, plain)).toEqual({
    ...NOTHING,
    unconfirmed: expect.arrayContaining([
      `private-ip-resolution unguessable.${DOMAIN}`,
      `dkim-key-strength unguessable._domainkey.${DOMAIN}`,
    ]),
  });
  expect(changesBetween(plain, given).records).toEqual([]);
});

test('two domains are compared name for name', async () => {
  const records = 'www A 10.0.0.1';
  const reports = await withLab({ domains: { 'one.example': { records }, 'two.example': { records } } }, (lab) =>
    Promise.all(['one.example', 'two.example'].map((domain) => strictScanner(lab).scan(domain))),
  );
  const { records: differing, ...findings } = changesBetween(...reports);
  expect({ ...findings, records: [] }).toEqual(NOTHING);
  // Their values name the domain.
  expect(differing.map(({ type }) => type)).toEqual(['MX', 'DMARC', 'CAA', 'SOA']);
});

test('two domains differ under their own names, and nothing is new or fixed', async () => {
  const domains = {
    'one.example': { records: `old A 10.0.0.1\n${spf('+all')}`, drop: ['@ CAA'] },
    'two.example': { drop: ['@ CAA', '_dmarc TXT'] },
  };
  const [one, two] = await withLab({ domains }, (lab) =>
    Promise.all(Object.keys(domains).map((domain) => strictScanner(lab).scan(domain))),
  );
  const groupsOf = (comparison) =>
    Object.fromEntries(
      findingGroups(comparison).map(({ title, findings }) => [
        title,
        findings.filter(({ severity }) => severity !== 'info').map(({ check, names }) => `${check} ${names}`),
      ]),
    );
  const comparison = comparisonSchema.parse(compareReports(stored(one), stored(two)));
  expect(comparison).toMatchObject({ new: [], fixed: [] });
  expect(groupsOf(comparison)).toMatchObject({
    'Only on one.example': ['spf-policy one.example', 'private-ip-resolution old.one.example'],
    'Only on two.example': ['missing-dmarc-record two.example'],
    'On both': ['missing-caa-record one.example,two.example'],
  });
  expect(comparison.records).toContainEqual({ type: 'A', added: [], removed: ['old.one.example 10.0.0.1'] });
  expect(scoreChange(comparison)).toBe(
    `one.example scores ${one.securityScore}, and two.example scores ${two.securityScore}.`,
  );
  expect(groupsOf(compareReports(stored(withOpenChecks(one, ['missing-dmarc-record'])), stored(two)))).toMatchObject({
    'Only on two.example': [],
    'Found on one domain, not checked on the other': ['missing-dmarc-record two.example'],
  });
});

test('a provisional scan fixes only what it saw, and its score has not risen', async () => {
  const before = await labReport({ records: 'www A 10.0.0.1', drop: ['@ CAA'] });
  const after = { ...withOpenChecks(sound, ['spf-policy']), failedLookups: [`www.${DOMAIN} A`] };
  expect(changesBetween(before, after)).toMatchObject({
    fixed: expect.arrayContaining([`missing-caa-record ${DOMAIN}`]),
    unconfirmed: [`dns-rebinding-vulnerability www.${DOMAIN}`],
  });
  expect(scoreChange(compareReports(stored(before), stored(after)))).toContain(
    'is now 100 (provisional, 1 check open)',
  );
});
