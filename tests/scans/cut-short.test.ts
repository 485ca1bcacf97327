// A busy process reaches a scan's deadline with questions unasked. No verdict may rest on their absence.
import { expect, test } from 'vitest';
import { defineCheck, passed } from '#scanner/checks/check.ts';
import { CHECKS } from '#scanner/checks/index.ts';
import { mailKeyDigest } from '#scanner/lab/mail-certificates.ts';
import { DOMAIN, labSpec, manyTxt, resultOf, spf, withLab } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';

/** Runs the checks, and asks `isCut` before each question whether to leave it unasked. */
function scanCutting(lab, checks, isCut, options) {
  async function interfere({ client }) {
    const send = client.send.bind(client);
    client.send = (server, query, how) => {
      const asked = `${server.name} ${query.question?.name} ${query.question?.type}${how?.transport === 'tcp' ? ' over TCP' : ''}`;
      return send(server, query, isCut(asked, client) ? { ...how, isWanted: () => false } : how);
    };
  }
  const about = { id: 'cut', area: 'mail', scope: 'name', category: 'MX', title: '', references: [], outcomes: {} };
  const first = defineCheck({ ...about, needs: { interfere }, judge: () => passed('') });
  return strictScanner(lab, { checks: [first, ...checks] }).scan(DOMAIN, options);
}

const outcomesOf = (report, id) => report.issues.filter(({ check }) => check === id).map(({ outcome }) => outcome);
const verdictOf = (report, id) => String(outcomesOf(report, id)) || resultOf(report, id).state;

const ALIASED_MX = '@ MX 1 mx\nmx CNAME mail.v.example.';
const tlsa = (host, fields) => `_25._tcp.${host} TLSA ${fields} ${mailKeyDigest()}`;
const STALE = { servers: ['ns1', 'stale'], dnssec: false };

// The check, its verdict at ease, the questions that go unasked, and the domain.
test.concurrent.for([
  ['dnssec-missing', 'no-ds', /shop.example DNSKEY/, { ds: '' }],
  ['dnssec-algorithm', 'passed', /shop.example DS/, {}],
  ['missing-caa-record', 'passed', /^stale.* CAA/, { ...STALE, drop: ['@ CAA'], stale: '@ CAA 0 issue "a.example"' }],
  ['zone-consistency', 'records-differ', /^stale.* MX/, { ...STALE, stale: '@ MX 10 www' }],
  ['zone-transfer-vulnerability', 'open', / leaky.dnshost.example A/, { servers: ['ns1', 'leaky'] }],
  ['dns-resolution-failure', 'name-fails', / _dmarc/, { servers: ['fails-dmarc'] }],
  ['delegation-consistency', 'passed', /^ns2.* shop.example NS/, {}],
  ['delegation-consistency', 'glue-wrong', / ns2.dnshost.example A$/, { glue: 'ns2.dnshost.example. A 192.0.2.250' }],
  ['dns-response-flags', 'passed', /^open.*root-servers/, { servers: ['ns1', 'open'] }],
  ['dns-ttl-analysis', 'too-long', / www\./, { records: 'www 4w A 192.0.2.80' }],
  ['dns-response-size', 'tcp-only', / TXT over TCP/, { records: manyTxt(20) }],
  ['spf-policy', 'anyone-passes', / shop.example A$/, { records: spf('a/0 -all') }],
  ['missing-dkim-record', 'selector-empty', / typo\./, { scan: { dkimSelectors: ['typo'] } }],
  [
    'dane-tlsa',
    'passed',
    / mx.shop.example A/,
    { records: ALIASED_MX, domains: { 'v.example': { records: tlsa('mail', '3 1 1') } } },
  ],
  [
    'dane-tlsa',
    'passed',
    / \. DNSKEY/,
    {
      records: `${ALIASED_MX}\n${tlsa('mx', '3 1 1')}`,
      others: { 'v.example': `mail A 192.0.2.25\n${tlsa('mail', '1 1 1')}` },
    },
  ],
])('%s, at ease %s, is unknown without %s', ([id, atEase, unasked, spec], { expect }) =>
  withLab(labSpec(spec), async (lab) => {
    const checks = CHECKS.filter((check) => check.id === id);
    const verdictIf = async (isCut) => verdictOf(await scanCutting(lab, checks, isCut, spec.scan), id);
    expect([await verdictIf(() => false), await verdictIf((asked) => unasked.test(asked))]).toEqual([
      atEase,
      'unknown',
    ]);
  }),
);

test('a lapsed domain is not called free because the scan ended before its registry was asked', () => {
  const id = 'expired-domain-dependency';
  const records = '@ MX 1 in.lapsed.example.';
  return withLab(labSpec({ records, outside: { registrations: { 'lapsed.example': {} } } }), async (lab) => {
    const checks = CHECKS.filter((check) => check.id === id);
    const verdictIf = async (isCut) => verdictOf(await scanCutting(lab, checks, isCut), id);
    const endAtRdap = (asked, client) => asked.includes('rdap') && client.lifetime.end('time was up');
    expect([await verdictIf(() => false), await verdictIf(endAtRdap)]).toEqual(['held', 'unknown']);
  });
});

test.for([
  ['a sound domain', {}],
  ['a neglected one', { servers: ['ns1', 'leaky'], ds: '', drop: ['@ CAA'], records: 'old CNAME www.lapsed.example.' }],
])('wherever the scan of %s ends, each verdict stays or becomes unknown', ([, spec]) =>
  withLab(labSpec(spec), async (lab) => {
    const whole = await scanCutting(lab, CHECKS, () => false);
    for (let most = 1; most < whole.queries; most = Math.ceil(most * 1.5)) {
      let asked = 0;
      const cut = await scanCutting(lab, CHECKS, (_, client) => ++asked >= most && client.lifetime.end('time was up'));
      const changed = CHECKS.filter(({ id }) => ![verdictOf(whole, id), 'unknown'].includes(verdictOf(cut, id)));
      expect([most, changed.map(({ id }) => `${id} ${verdictOf(cut, id)}`)]).toEqual([most, []]);
    }
  }),
);
