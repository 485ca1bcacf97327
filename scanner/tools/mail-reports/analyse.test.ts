import { expect, test } from 'vitest';
import { DOMAIN, failing, labSpec, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { dmarcXml, tlsJson } from '../../lab/report-files.ts';
import { analyseMailReports } from './analyse.ts';
import { boundedMailReports } from './bounded.ts';
import { mailReportsCsv } from './csv.ts';
import { mailReportsSchema } from './schema.ts';

const TODAY = 20_100;
const [PASS, FAIL] = [`${DOMAIN} pass`, `${DOMAIN} fail`];
const SOUND = { address: '192.0.2.25', count: 100, dkim: PASS, spf: PASS };
const QUARANTINE = '<p>quarantine</p>';

/** Two receivers' reports for each day up to yesterday. `once` is added to one of them, `onceAgo` days back. */
function reports({
  days = 30,
  ago = 0,
  every = 1,
  reporters = ['a', 'b'],
  rows = [SOUND],
  once = [],
  onceAgo = 1,
  policy,
} = {}) {
  return Array.from({ length: days }, (_, index) => index + 1)
    .filter((back) => back % every === 0)
    .flatMap((back) =>
      reporters.map((reporter) => {
        const all = back === onceAgo && reporter === 'a' ? [...rows, ...once] : rows;
        return dmarcXml({ domain: DOMAIN, day: TODAY - ago - back, reporter, policy, rows: all });
      }),
    );
}

async function analyse(texts, scanner) {
  const files = texts.map((text, index) => ({ name: `${index}.xml`, bytes: Buffer.from(text) }));
  const result = await analyseMailReports(scanner, files, { offline: !scanner, now: TODAY * 86_400 });
  expect(mailReportsSchema.parse(result)).toEqual(result);
  return result;
}
const dmarcOf = async (texts, scanner) => (await analyse(texts, scanner)).domains[0].dmarc;

test.for([
  ['its own server, unsigned', { address: '192.0.2.25', spf: 'host.example none' }, 'own', 'fix', 'passed neither'],
  [
    'its own server, with a broken signature',
    { address: '192.0.2.25', dkim: FAIL },
    'own',
    'fix',
    `s1._domainkey.${DOMAIN}`,
  ],
  [
    'a service under its own name',
    { dkim: 'sendgrid.net pass' },
    'unidentified',
    'identify',
    'in your SendGrid account',
  ],
  ['a steady stranger', { spf: FAIL }, 'unidentified', 'identify', 'If this sender is yours'],
  ['a broken SPF record', { spf: `${DOMAIN} permerror` }, 'unidentified', 'identify', 'error in your SPF record'],
  ['a mailing list', { spf: 'list.example pass', reason: 'mailing_list' }, 'forwarded', 'forwarder', 'cannot fix'],
  [
    'a forwarder that broke a working key',
    { dkim: FAIL, spf: 'uni.example pass' },
    'forwarded',
    'forwarder',
    'cannot fix',
  ],
  ['a stranger, once', { count: 2, spf: FAIL }, 'forged', 'forged', 'Never add'],
])('%s', async ([, given, kind, status, advice]) => {
  const row = { address: '203.0.113.9', count: 30, ...given };
  const { failed, senders, messages, passed } = await dmarcOf(reports({ once: [row] }));
  expect(failed).toEqual({ own: 0, unidentified: 0, forwarded: 0, forged: 0, [kind]: row.count });
  expect([messages, passed]).toEqual([6000 + row.count, 6000]);
  expect(senders.find((sender) => sender.failed[kind])).toMatchObject({
    status,
    advice: expect.stringContaining(advice),
  });
});

test('a subdomain that passes, under strict alignment, is the domain’s own', async () => {
  const xml = dmarcXml({ domain: DOMAIN, rows: [{ address: '203.0.113.9', dkim: `news.${PASS}` }] });
  const { senders } = await dmarcOf([xml.replace('<dkim>pass', '<dkim>fail')]);
  expect(senders).toMatchObject([{ status: 'fix', advice: expect.stringContaining('adkim=s') }]);
});

const OWN_FAILURE = { address: '192.0.2.25', count: 40 };
const SPF_ONLY = { address: '198.51.100.1', spf: PASS };
const LIST = { address: '203.0.113.9', reason: 'mailing_list' };
const FORGERS = Array.from({ length: 200 }, (_, index) => ({ address: `203.0.113.${index}`, count: 2 }));

test.for([
  ['a sound month', reports(), 'ready', 'Set p=quarantine'],
  ['a few forgeries, with no look-ups', reports({ once: FORGERS }), 'unsure', 'without look-ups'],
  ['a stray failure', reports({ once: [{ ...OWN_FAILURE, count: 2 }] }), 'ready', ''],
  ['a failure that ended long ago', reports({ days: 45, once: [OWN_FAILURE], onceAgo: 44 }), 'ready', ''],
  ['SPF alone, before quarantine', reports({ rows: [SOUND, SPF_ONLY] }), 'ready', ''],
  ['a sound month at quarantine', reports({ policy: QUARANTINE }), 'ready', 'Set p=reject'],
  ['reject for half', reports({ policy: '<p>reject</p><pct>50</pct>' }), 'ready', 'remove any pct'],
  ['a monthly mailing that fails', reports({ once: [OWN_FAILURE], onceAgo: 29 }), 'not-ready', 'Your own mail'],
  [
    'a small mailing beside a huge one',
    reports({ rows: [{ ...SOUND, count: 1e6 }], once: [{ ...OWN_FAILURE, count: 60 }] }),
    'not-ready',
    'Your own mail',
  ],
  ['SPF alone, before reject', reports({ policy: QUARANTINE, rows: [SOUND, SPF_ONLY] }), 'not-ready', 'needs DKIM'],
  ['a mailing list, before reject', reports({ policy: QUARANTINE, once: [LIST] }), 'unsure', 'mailing lists'],
  ['much that fails on the way', reports({ rows: [SOUND, { ...LIST, count: 9 }] }), 'unsure', 'gateway'],
  [
    'a sender that may be its own',
    reports({ once: [{ address: '203.0.113.9', spf: 'crm.example pass' }] }),
    'unsure',
    'crm.example',
  ],
  ['mostly forgeries', reports({ rows: [{ ...SOUND, count: 2 }], once: FORGERS }), 'unsure', 'looks forged'],
  ['a week', reports({ days: 7 }), 'unsure', 'cover 7 days'],
  ['a week, and a month last year', [...reports({ days: 7 }), ...reports({ ago: 365 })], 'unsure', 'cover 7 days'],
  ['a few days of a month', reports({ days: 40, every: 5 }), 'unsure', 'Only 8 of'],
  ['one receiver', reports({ reporters: ['a'] }), 'unsure', 'one receiver'],
  [
    'one receiver, and two last year',
    [...reports({ reporters: ['a'] }), ...reports({ ago: 365 })],
    'unsure',
    'one receiver',
  ],
  [
    'little mail, and more last year',
    [...reports({ rows: [{ ...SOUND, count: 1 }] }), ...reports({ ago: 365 })],
    'unsure',
    'Only 60 messages',
  ],
  ['little mail', reports({ rows: [{ ...SOUND, count: 1 }] }), 'unsure', 'Only 60 messages'],
  ['no mail', reports({ rows: [] }), 'unsure', 'No report shows any mail'],
  ['old reports', reports({ ago: 20 }), 'unsure', 'may have changed'],
  ['reports from the future', reports({ ago: -25 }), 'unsure', 'cover 6 days'],
  [
    'quarantine since last week',
    [...reports({ ago: 7 }), ...reports({ days: 7, policy: QUARANTINE })],
    'unsure',
    'cover 7 days',
  ],
  ['reports without a valid policy', reports({ policy: '<p>unknown</p>' }), 'unsure', 'No report shows any mail'],
  ['an unread file', [...reports(), '<feedback>'], 'unsure', '1 file could not be read'],
  ['reject with open subdomains', reports({ policy: '<p>reject</p><sp>none</sp>' }), 'enforced', 'sp=none'],
])('readiness after %s', async ([, texts, verdict, reason]) => {
  const { readiness } = await dmarcOf(texts);
  expect([readiness.verdict, readiness.reasons.join(' ')]).toEqual([verdict, expect.stringContaining(reason)]);
  expect(readiness.tone === 'good').toBe(verdict === 'ready');
});

test('own mail that an enforced policy loses is critical', async () => {
  const dmarc = await dmarcOf(reports({ policy: '<p>reject</p>', once: [{ ...OWN_FAILURE, disposition: 'reject' }] }));
  expect(dmarc).toMatchObject({ rejected: 40, readiness: { tone: 'critical' } });
});

const inLab = (record, use, more) =>
  withLab(
    labSpec({
      records: `_dmarc TXT "${record}"`,
      others: { 'sendgrid.net': 'o1 A 198.51.100.1\no2 A 198.51.100.2' },
      outside: {
        reverse: {
          '198.51.100.1': 'o1.sendgrid.net',
          '198.51.100.2': 'o2.sendgrid.net',
          '203.0.113.9': 'o1.sendgrid.net',
          '192.0.2.80': `www.${DOMAIN}`,
        },
      },
      ...more,
    }),
    (lab) => use(strictScanner(lab)),
  );

test('senders are named only by reverse names that lead back, and otherwise by network', async () => {
  const rows = [
    { address: '198.51.100.1', spf: FAIL },
    { address: '198.51.100.2', spf: FAIL },
    { address: '203.0.113.9' },
    { address: '192.0.2.80' },
  ];
  const { senders } = await inLab('v=DMARC1; p=none', (scanner) =>
    dmarcOf([dmarcXml({ domain: DOMAIN, rows })], scanner),
  );
  expect(senders).toMatchObject([
    { name: DOMAIN, status: 'fix', addresses: [{ reverseName: `www.${DOMAIN}` }] },
    { name: 'SendGrid', status: 'identify', addressCount: 2, advice: expect.stringContaining('include:sendgrid.net') },
    { name: 'Example Hosting (AS64498, DE)', status: 'forged' },
  ]);
});

test.for([
  [
    'v=DMARC1; p=none; sp=none; pct=20; rua=mailto:d@shop.example',
    { verdict: 'ready', record: 'v=DMARC1; p=quarantine; rua=mailto:d@shop.example' },
  ],
  ['v=DMARC1; p=quarantine', { verdict: 'unsure', next: 'reject' }],
  ['something else', { verdict: 'unsure', reasons: [expect.stringContaining('no DMARC record')] }],
])('today’s record decides the next step: %s', async ([record, expected]) => {
  expect((await inLab(record, (scanner) => dmarcOf(reports(), scanner))).readiness).toMatchObject(expected);
});

test.for([
  ['the record', { traits: failing(/^_dmarc/) }],
  ['reverse names', { others: { arpa: '2.0.192.in-addr NS lame.dnshost.example.' } }],
])('it is not ready while the look-up of $0 fails', async ([, fault]) => {
  const dmarc = await inLab('v=DMARC1; p=none', (scanner) => dmarcOf(reports(), scanner), fault);
  expect(dmarc.readiness).toMatchObject({
    verdict: 'unsure',
    reasons: [expect.stringContaining('Look-ups in DNS failed')],
  });
});

test('only a look-up tells a forger from a server of its own that seldom sends', async () => {
  const from = (address) => reports({ once: [{ address, count: 2 }] });
  const readiness = await inLab('v=DMARC1; p=none', (scanner) =>
    Promise.all([
      dmarcOf(from('203.0.113.9'), scanner),
      dmarcOf(from('192.0.2.80'), scanner),
      dmarcOf(from('192.0.2.80')),
    ]),
  );
  expect(readiness.map((each) => each.readiness.verdict)).toEqual(['ready', 'not-ready', 'unsure']);
  expect(readiness[0].readiness.reasons.join(' ')).toContain('Look through');
});

test('encryption is not called trusted where the sender found no policy', async () => {
  const summaryOf = async (text) => (await analyse([text])).domains[0].tls.summary;
  const report = tlsJson({ domain: DOMAIN });
  expect(await summaryOf(report)).toContain('set up trusted encryption');
  expect(await summaryOf(report.replace('"sts"', '"no-policy-found"'))).toContain('set up encryption');
});

test('TLS failures are added up by cause and by day, and none is lost for lack of a cause', async () => {
  const first = tlsJson({ domain: DOMAIN, day: 1, failures: { 'certificate-expired': 3, constructor: 1 } });
  const second = tlsJson({ domain: DOMAIN, day: 2, mode: 'enforce', failures: { 'certificate-expired': 4 } });
  const { tls, domains } = await analyse([
    first,
    second.replace('failure-session-count":4', 'failure-session-count":6'),
  ]);
  expect(tls).toEqual({ reports: 2, sessions: 30, failed: 10 });
  expect(domains[0].tls).toMatchObject({
    tone: 'critical',
    causes: [
      { cause: 'certificate-expired', sessions: 7, lastSeen: '1970-01-03', hosts: [`mail.${DOMAIN}`] },
      { cause: 'unstated', sessions: 2 },
      { cause: 'constructor', sessions: 1 },
    ],
    days: [{ failed: 4 }, { failed: 6 }],
  });
});

test('a report’s text stays text in a terminal and a spreadsheet', async () => {
  const tls = tlsJson({ domain: DOMAIN, reporter: '\x1b[2J\u202e', failures: { '=cmd|\x07': 1 } });
  const result = await analyse([tls, dmarcXml({ domain: DOMAIN, reporter: '&#27;[2J', rows: [SOUND] })]);
  expect(JSON.stringify(result)).not.toMatch(/\\u00|\p{C}/u);
  expect(mailReportsCsv(result)).toContain(`TLS failure,${DOMAIN},'=cmd|\\007,`);
});

test('for the site, long lists are cut with a notice, and the totals stay whole', async () => {
  const rows = Array.from({ length: 1100 }, (_, index) => ({ address: `2001:db8:${index}::1` }));
  const { domains, notices } = boundedMailReports(await analyse([dmarcXml({ domain: DOMAIN, rows })]));
  expect(domains[0].dmarc).toMatchObject({ messages: 1100, senderCount: 1100, senders: { length: 1000 } });
  expect(notices.at(-1)).toContain('too many senders');
});

test('a policy whose record has gone is not called enforced', async () => {
  const texts = reports({ days: 1, policy: '<p>reject</p>' });
  expect((await inLab('something else', (scanner) => dmarcOf(texts, scanner))).readiness.verdict).toBe('unsure');
});
