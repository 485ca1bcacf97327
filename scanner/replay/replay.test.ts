import { afterAll, expect, test } from 'vitest';
import { DOMAIN, findingsOf, labSpec, resultOf, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { CHECKS } from '../checks/index.ts';
import { recordScan, replayScan } from '../index.ts';
import { startLab } from '../lab/lab.ts';
import { sampleWorld } from '../lab/samples.ts';

const replay = (saved, options = {}) =>
  replayScan(saved, {
    onFault(error) {
      throw error;
    },
    ...options,
  });

/** The lab is closed by the time that this returns. */
const record = (spec = {}) =>
  withLab(labSpec(spec), (lab) => recordScan(strictScanner(lab, spec.scanner), DOMAIN, spec.scan));

function edited(saved, edit) {
  const file = JSON.parse(saved);
  edit(file);
  return JSON.stringify(file);
}

const lab = await startLab(sampleWorld());
const scanner = strictScanner(lab);
afterAll(() => lab.close());

// One scanner serves all, so most of these are saved with warm caches.
test.for([
  ['well-kept.example', 'passed', 'dnssec-missing'],
  ['flaky.example', 'found', 'dns-resolution-failure'],
  ['start-up.example', 'found', 'wildcard-dns-detection'],
  ['old-campaign.example', 'found', 'subdomain-takeover'],
  ['broken-into.example', 'found', 'ip-threat-reputation-status'],
  ['open-book.example', 'found', 'zone-transfer-vulnerability'],
])('%s replays to the same report', async ([domain, state, check]) => {
  const { report, saved } = await recordScan(scanner, domain, { dkimSelectors: ['mine'], hosts: ['q7'] });
  expect(resultOf(report, check).state).toBe(state);
  expect(await replay(saved)).toEqual(report);
});

test('so does a domain that does not exist', async () => {
  const { report, saved } = await recordScan(scanner, 'gone.example');
  expect(report.code).toBe('domain-not-found');
  expect(await replay(saved)).toEqual(report);
});

const dropsBannerOverUdp = (reply, { query, transport }) =>
  transport === 'udp' && query.question?.name === 'version.bind' ? [] : [reply];

test.concurrent.for([
  [
    'that turned to TCP after a miss',
    { traits: { ns1: { twist: dropsBannerOverUdp } } },
    /No name server reveals its version/,
  ],
  ['through a resolver', { conditions: { port53: 'intercepted' } }, /through a resolver/],
  [
    'that ran out of time',
    { servers: ['ns1', 'dead'], scan: { deadlineMs: 2500 } },
    /time or data limit|ran out of time/,
  ],
  ['with a network on DROP', { outside: { dropped: ['192.0.2.0/24'] } }, /Spamhaus DROP/],
])('and a scan %s', async ([, spec, words], { expect }) => {
  const { report, saved } = await record(spec);
  expect(JSON.stringify(report)).toMatch(words);
  expect(await replay(saved)).toEqual(report);
});

test('the checks of the day judge it, also where they ask in another order', async () => {
  const { report, saved } = await record({ drop: ['@ CAA'] });
  const checks = CHECKS.filter(({ id }) => id !== 'missing-caa-record').toReversed();
  const replayed = await replay(saved, { checks });
  expect([report.securityScore, replayed.securityScore, replayed.notices]).toEqual([96, 100, []]);
});

test('a question that the file lacks is a failed look-up, and never absence', async () => {
  const { saved } = await record();
  const replayed = await replay(saved.replaceAll(/"question":"(?=lookup _dmarc|tcp |ask )/g, '$&once '));
  expect(findingsOf(replayed)).toEqual([]);
  expect(resultOf(replayed, 'missing-dmarc-record')).toMatchObject({
    state: 'unknown',
    reason: expect.stringContaining('the saved scan does not hold'),
  });
  expect(replayed.notices[0]).toMatch(/lacks \d+ questions/);
});

test.for(['k3y9q', 'abcdefghij0123456789klmnop'])('the key %s is not in the file, as text or as bytes', async (key) => {
  const zone = `${key}.list.paid.example`;
  const entries = ['2.0.0.127', '80.2.0.192'].map((entry) => `${entry}.${key}.list CNAME hit.${zone}.`);
  const { report, saved } = await record({
    outside: {},
    others: { 'paid.example': [...entries, `hit.${key}.list A 127.0.0.2`].join('\n') },
    scanner: { ipBlocklists: [zone], certSpotterKey: 'spotter-secret' },
  });
  const bytes = [...saved.matchAll(/"\$bytes":"(.*?)"/g)].map(([, base64]) => atob(base64));
  expect([saved, ...bytes].filter((text) => text.includes(key) || text.includes('spotter-secret'))).toEqual([]);
  expect(JSON.stringify(report.issues)).toContain('KEY.list.paid.example');
  expect(await replay(saved)).toEqual(report);
});

test('a file that cannot be replayed says why, and an edited one cannot send controls', async () => {
  const { saved } = await recordScan(scanner, 'gone.example');
  const refusals = [
    ['{"status":"success"}', 'not a saved scan'],
    [saved.slice(0, 500), 'cut short'],
    [edited(saved, (file) => file.version++), 'saved in format 2'],
    [edited(saved, (file) => file.exchanges.splice(0)), 'refers to an exchange'],
    [edited(saved, (file) => Object.assign(file.exchanges[0].server, { address: '; ls' })), 'exchanges.0 is not valid'],
  ];
  for (const [text, words] of refusals) await expect(replay(text)).rejects.toThrow(words);
  const report = await replay(saved.replaceAll('NXDOMAIN', '\\u001b[2J'));
  expect(report.evidence[0].result).toContain('\\027[2J');
});
