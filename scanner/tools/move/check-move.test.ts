import { expect, test } from 'vitest';
import { HOSTS } from '#scanner/lab/hosts.ts';
import { labKey } from '#scanner/lab/signer.ts';
import { statedRecords } from '#scanner/lab/world.ts';
import { printZone } from '#scanner/zones/readers/zone-file.ts';
import { DOMAIN, failing, labSpec, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { rowsOf, toolInLab } from '#tests/support/tools.ts';

const namesOf = (...labels) => labels.map((label) => HOSTS[label].name);
const NEW = { servers: namesOf('stale') };
const fileOf = (records = '', more = []) => ({
  file: printZone(DOMAIN, [...statedRecords(DOMAIN, { records }), ...more]),
});
/** The domain is on ns1 and ns2. The new host has it too, with the `stale` records. */
const moving = (spec) => ({
  servers: ['ns1', 'ns2', 'ns3', 'stale'],
  ns: namesOf('ns1', 'ns2'),
  dnssec: false,
  ...spec,
});
const compare = (sides, spec = {}) =>
  withLab(labSpec(moving(spec)), (lab) => strictScanner(lab).compare(DOMAIN, sides));
const listed = ({ differences }) =>
  differences.map(({ severity, kind, name, type }) => `${severity} ${kind} ${name} ${type}`);

test('a file against servers that have all of it is safe, and says how long the move takes', async () => {
  const records = 'x7.q A 192.0.2.7\nblog NS ns.blog\nns.blog A 192.0.2.9\n*.w TXT "a" "b"\nold 2d CNAME www';
  const move = await compare({ from: fileOf(records), to: NEW }, { records });
  expect(move).toMatchObject({
    verdict: 'safe',
    names: 'listed',
    differences: [],
    gaps: [],
    dnssec: { state: 'unsigned' },
  });
  expect(move.timing).toMatchObject({ delegationTtl: 3600, recordTtl: 172_800 });
});

test('what is lost, changed and added is listed, worst first', async () => {
  const stale = '@ MX 10 www\nwww A 192.0.2.99\nshop A 192.0.2.5';
  const move = await compare({ from: fileOf('x7.q A 192.0.2.7'), to: NEW }, { stale });
  expect([move.verdict, ...listed(move)]).toEqual([
    'not-safe',
    `critical missing x7.q.${DOMAIN} A`,
    `critical changed ${DOMAIN} MX`,
    `warning changed www.${DOMAIN} A`,
    `info added shop.${DOMAIN} A`,
  ]);
});

test('guessed names are never safe, and transferred ones can be', async () => {
  expect(await compare({ to: NEW })).toMatchObject({ verdict: 'unsure', names: 'guessed', differences: [], gaps: [] });
  const open = { servers: ['leaky', 'stale'], ns: namesOf('leaky') };
  expect(await compare({ to: { servers: HOSTS.stale.v4 } }, open)).toMatchObject({ verdict: 'safe', names: 'listed' });
});

// biome-ignore format: a table
test.concurrent.for([
  ['a lame server', namesOf('stale', 'lame'), {}, 'server'],
  ['only a lame server', namesOf('lame'), {}, 'server'],
  ['a misspelt server', [...namesOf('stale'), 'nope.dnshost.example'], {}, 'server'],
  ['servers that disagree', namesOf('stale', 'ns3'), { stale: 'new A 192.0.2.1\n@ TXT "v=spf1 -all"' }, 'disagreement'],
  ['unsigned servers for a signed domain', namesOf('stale'), { dnssec: {}, staleDnssec: false }, 'dnssec'],
  ['other keys', namesOf('stale'), { dnssec: {}, staleDnssec: { keys: ['other'] } }, 'dnssec'],
])('%s: not safe', async ([, servers, spec, kind], { expect }) => {
  const move = await compare({ from: fileOf(), to: { servers } }, spec);
  expect([move.verdict, ...new Set(move.problems.map((problem) => problem.kind))]).toEqual(['not-safe', kind]);
});

test('the DS record is held against the keys of servers, and of a file', async () => {
  const signed = { dnssec: {} };
  const withKey = (label) => fileOf('', [labKey(DOMAIN, label).key.record]);
  const outcome = async (from, to) => {
    const { verdict, dnssec } = await compare({ from, to }, signed);
    return `${verdict} ${dnssec.state}`;
  };
  expect(await outcome(fileOf(), NEW)).toBe('safe fits');
  expect(await outcome(fileOf(), withKey())).toBe('safe fits');
  expect(await outcome(withKey(), withKey('other'))).toBe('not-safe breaks');
  expect(await outcome(withKey(), fileOf())).toBe('unsure unknown');
});

const ALIASED = {
  file: fileOf()
    .file.replace(/^www\b.*$/gm, '')
    .concat('\nwww ALIAS lb.cloud.example.'),
};
const PROXIED = { file: ALIASED.file.replace(/www ALIAS.*/, 'www 1 A 192.0.2.7 ; cf_tags=cf-proxied:true') };
const CUT_SHORT = JSON.stringify({
  ResourceRecordSets: [{ Name: `www.${DOMAIN}.`, Type: 'A', TTL: 60, ResourceRecords: [{ Value: '192.0.2.80' }] }],
  IsTruncated: true,
});

// biome-ignore format: a table
test.concurrent.for([
  ['a failed look-up', fileOf(), { traits: failing(/^_dmarc/, ['stale']) }, `_dmarc.${DOMAIN} TXT could not be compared`],
  ['a failed DS look-up', fileOf(), { traits: failing(/ DS$/, ['registry']) }, 'not known whether the registry’s DS'],
  ['an alias whose target has other addresses', ALIASED, { others: { 'cloud.example': 'lb A 192.0.2.1' } }, 'lead to the same place'],
  ['an alias that loses its IPv6', ALIASED, { drop: ['www AAAA'], others: { 'cloud.example': 'lb A 192.0.2.80\nlb AAAA 2001:db8::80' } }, 'the new servers give none'],
  ['a proxied name at any other address', PROXIED, {}, 'behind a proxy'],
])('%s is not safe for sure', async ([, from, spec, gap], { expect }) => {
  expect(await compare({ from, to: NEW }, spec)).toMatchObject({ verdict: 'unsure', summary: expect.stringContaining(gap) });
});

test('a provider’s alias differs by design', async () => {
  const others = { 'cloud.example': 'lb A 192.0.2.80\nlb AAAA 2001:db8::80' };
  const move = await compare({ from: ALIASED, to: NEW }, { others });
  expect([move.verdict, ...move.byDesign.map(({ type, reason }) => `${type} ${reason}`)]).toEqual([
    'safe',
    'A alias',
    'AAAA alias',
  ]);
});

test('two files of different formats are compared with no question asked', async () => {
  const from = { file: 'www:\n  type: A\n  value: 192.0.2.80\n' };
  expect(await compare({ from, to: { file: 'www 60 A 192.0.2.80' } })).toMatchObject({ verdict: 'safe', queries: 0 });
});

test('a file that is cut short is not safe for sure', async () => {
  const move = await compare({ from: { file: CUT_SHORT }, to: { file: 'www 60 A 192.0.2.80' } });
  expect(move).toMatchObject({ verdict: 'unsure', gaps: [expect.stringContaining('may not hold the whole zone')] });
});

test('the site’s tool gives the same answer', async () => {
  const run = (stale) =>
    toolInLab('zone-comparison')({ fromFile: fileOf().file, to: NEW.servers[0] }, moving({ stale }));
  expect(await run('')).toMatchObject({ tone: 'good', summary: expect.stringMatching(/^It is safe/) });
  const result = await run('@ MX 10 www');
  expect([result.tone, ...rowsOf(result, 'Records that', 'Type', 'Difference')]).toEqual(['critical', 'MX | Changed']);
});
