import { generateKeyPairSync } from 'node:crypto';
import dns from 'node:dns/promises';
import { readFileSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { DOMAIN, dmarc, failing, labSpec, spf } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { blockOf, rowsOf } from '#tests/support/tools.ts';
import { dkimRecord } from '../lab/dkim-keys.ts';
import { startLab } from '../lab/lab.ts';
import { delivered, labKeyRecord, letterFrom, signed } from '../lab/messages.ts';
import { toolResultSchema } from '../report/tool-result.ts';
import { OUTCOMES } from './message/outcomes.ts';

const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
const unsigned = (records) => ({ dnssec: false, records });
const lab = await startLab(
  labSpec({
    records: `${labKeyRecord()}\n${labKeyRecord().replace('_domainkey', '_domainkey.news')}`,
    traits: failing(/^(post\._domainkey\.down|_dmarc\.mute)\.example TXT/),
    domains: {
      'other.example': unsigned(`${labKeyRecord()}\n${spf('ip4:203.0.113.9 -all')}`),
      'rsa.example': unsigned(
        dkimRecord('post', rsa.publicKey.export({ format: 'der', type: 'spki' }).toString('base64')),
      ),
      'strict.example': unsigned(
        `${labKeyRecord().replace('_domainkey', '_domainkey.news')}\n${dmarc('p=reject; adkim=s')}`,
      ),
      'testing.example': unsigned(labKeyRecord('; t=y')),
      'revoked.example': unsigned('post._domainkey TXT "v=DKIM1; p="'),
      'down.example': unsigned(labKeyRecord()),
      'mute.example': unsigned(labKeyRecord()),
      'typo.example': unsigned(spf('ipv4:192.0.2.25 -all')),
      'bare.example': { ...unsigned(labKeyRecord()), drop: ['_dmarc TXT'] },
      'bogus.example': { records: labKeyRecord(), ds: `@ DS 1 13 2 ${'ab'.repeat(32)}` },
      'example.com': unsigned(
        dkimRecord('brisbane', '11qYAYKxCrfVS/7TyWQHOg7hcvPapiMlrwIaaPcHURo=', 'v=DKIM1; k=ed25519').replace(
          '_domainkey',
          '_domainkey.football',
        ),
      ),
    },
  }),
);
afterAll(() => lab.close());
const scanner = strictScanner(lab);

async function analyze(message, more = {}) {
  const result = await scanner.runTool('email-header-analyzer', { message, ...more });
  expect(toolResultSchema.parse(result)).toEqual(result);
  return result;
}

const STRANGER = { address: '203.0.113.9' };
const ALL_PASS = `spf=pass smtp.mailfrom=${DOMAIN}; dkim=pass header.d=${DOMAIN}; dmarc=pass`;
const LETTER = letterFrom(`Shop <orders@${DOMAIN}>`);
const arrived = (message, how = {}, domain = DOMAIN) =>
  delivered(message, { bounces: `b@${domain}`, server: `mail.${domain}`, address: '192.0.2.25', ...how });
const own = (domain, signing = {}, how = {}) =>
  arrived(signed(letterFrom(`a@${domain}`), domain, signing), how, domain);
const GENUINE = arrived(signed(LETTER, DOMAIN), { results: ALL_PASS });
const FORWARDED = arrived(signed(LETTER, DOMAIN), STRANGER);
const headersOf = (message) => message.split('\n\n')[0];
const addedAbove = (header) => arrived(`${header}\n${signed(LETTER, DOMAIN)}`);

// biome-ignore format: a table
const CASES = [
  ['a genuine message', GENUINE, 'good', [], 'we verified the signature'],
  ['an RSA signature', own('rsa.example', { key: rsa.privateKey }), 'good', [], 'signed by rsa.example'],
  ['a signature of a subdomain', arrived(signed(LETTER, `news.${DOMAIN}`)), 'good', [], `signed by ${DOMAIN}`],
  ['a From subdomain', arrived(signed(letterFrom(`a@news.${DOMAIN}`), DOMAIN)), 'good', [], 'be rejected'],
  ['text that is not ASCII', arrived(signed(letterFrom(`Bücher <a@${DOMAIN}>`, 'Grüße', 'Grüße\n'), DOMAIN)), 'good', [], 'Bücher'],
  ['a forwarded message', FORWARDED, 'good', ['spf-does-not-help'], 'If it only forwarded'],
  ['a bounce', arrived(LETTER, { bounces: '', server: DOMAIN }), 'warning', ['dkim-does-not-help'], 'allows 192.0.2.25'],

  ['headers alone', headersOf(GENUINE), 'neutral', [], 'the body was not verified'],
  ['RSA over headers alone', headersOf(own('rsa.example', { key: rsa.privateKey }, STRANGER)), 'neutral', ['spf-does-not-help'], 'The headers were signed by'],
  ['headers alone, signed with no body', headersOf(arrived(signed(letterFrom(`a@${DOMAIN}`, 'Hi', '\n'), DOMAIN))), 'neutral', [], 'the body was not verified'],
  ['a body that is not UTF-8', String(Buffer.from(arrived(signed(letterFrom(`a@${DOMAIN}`, 'Hi', 'Grüße\n'), DOMAIN, { encoding: 'latin1' })), 'latin1')), 'neutral', [], 'not in UTF-8'],
  ['a copy that was changed after delivery', GENUINE.replace('ready', 'ready '), 'neutral', [], 'does not verify now'],
  ['mended headers', GENUINE.replace('\tby store', 'by store'), 'neutral', [], 'had to be tidied'],
  ['a copy that was never sent', `Message-ID: <1@a>\n${LETTER}`, 'neutral', [], 'Sent folder'],
  ['a key in test mode', own('testing.example'), 'neutral', [], 'marked as a test'],
  ['a signature that has expired since', own(DOMAIN, { tags: ' x=1767700000;' }), 'neutral', [], 'has expired since'],
  ['a key that cannot be looked up', own('down.example', {}, STRANGER), 'neutral', [], 'could not tell'],
  ['a policy that cannot be looked up', own('mute.example'), 'neutral', [], 'could not be read'],

  ['SPF alone', arrived(LETTER, { results: ALL_PASS }), 'warning', ['dkim-does-not-help'], 'that is no proof'],
  ['a recorded pass that is not true', arrived(LETTER, { ...STRANGER, results: ALL_PASS }), 'warning', ['pass-not-confirmed'], 'does not allow 203.0.113.9'],
  ['an invented earlier step', arrived(arrived(LETTER, { results: ALL_PASS }), { ...STRANGER, results: 'dmarc=fail' }), 'critical', ['dmarc-fails'], 'does not allow 203.0.113.9'],
  ['a failure that is mended', arrived(signed(LETTER, DOMAIN), { results: 'dmarc=fail' }), 'warning', ['failed-on-arrival'], 'send a new message'],
  ['passes for another domain', arrived(signed(LETTER, 'other.example'), STRANGER, 'other.example'), 'critical', ['dmarc-fails'], `switch on DKIM for ${DOMAIN}`],
  ['strict alignment', arrived(signed(letterFrom('a@strict.example'), 'news.strict.example'), STRANGER), 'critical', ['dmarc-fails'], 'adkim=s'],
  ['a changed body', FORWARDED.replace('ready', 'late'), 'critical', ['dmarc-fails'], 'the body has changed'],
  ['a changed header, without the body', headersOf(FORWARDED).replace('Your order', 'Pay now'), 'critical', ['dmarc-fails'], 'it is forged'],
  ['a selector without a key', FORWARDED.replace('s=post', 's=made-up'), 'critical', ['dmarc-fails'], `made-up._domainkey.${DOMAIN}`],
  ['a withdrawn key', own('revoked.example', {}, STRANGER), 'critical', ['dmarc-fails'], 'withdrawn'],
  ['a signature that had expired', own(DOMAIN, { tags: ' x=1700000000;' }, STRANGER), 'critical', ['dmarc-fails'], 'before the message arrived'],
  ['a signature that leaves From out', FORWARDED.replace('h=From:', 'h='), 'critical', ['dmarc-fails'], 'From field not signed'],
  ['a domain that does not exist', own('gone.example'), 'critical', ['dmarc-fails'], 'gone.example does not exist in DNS'],
  ['text after the signed length', `${own(DOMAIN, { tags: ' l=25;' })}Pay now.\n`, 'warning', ['unsigned-parts'], 'the last 10 bytes'],
  ['a second subject', addedAbove('Subject: Pay now'), 'warning', ['unsigned-parts'], 'a Subject header'],
  ['an added Reply-To', addedAbove('Reply-To: a@other.example'), 'warning', ['unsigned-parts', 'replies-go-elsewhere'], 'a Reply-To header'],
  ['a second From', addedAbove('From: boss@other.example'), 'critical', ['unclear-sender'], 'boss@other.example'],
  ['an address in the name', arrived(signed(letterFrom(`=?utf-8?q?boss=40other.example?= <a@${DOMAIN}>`), DOMAIN)), 'warning', ['misleading-name'], 'at other.example'],

  ['no DMARC record', own('bare.example'), 'warning', ['missing'], 'v=DMARC1'],
  ['a broken SPF record', arrived(letterFrom('a@typo.example'), {}, 'typo.example'), 'critical', ['dmarc-fails', 'syntax'], 'v=spf1 ip4:192.0.2.25 -all'],
];

test.for(CASES)('%s', async ([, message, tone, outcomes, words]) => {
  const result = await analyze(message);
  expect([result.tone, blockOf(result, 'Findings')?.issues.map(({ outcome }) => outcome) ?? []]).toEqual([
    tone,
    outcomes,
  ]);
  expect(JSON.stringify(result)).toContain(words);
});

test('each finding has a case, and a heading in the guide', () => {
  const guide = readFileSync(new URL('../../content/topics/email-headers.mdx', import.meta.url), 'utf8').toLowerCase();
  for (const outcome of Object.keys(OUTCOMES)) {
    expect(CASES.flatMap((row) => row[3])).toContain(outcome);
    expect(guide).toContain(`\n## ${outcome.replaceAll('-', ' ')}\n`);
  }
});

test('a key behind broken DNSSEC earns nothing', async () => {
  expect(await analyze(own('bogus.example'))).toMatchObject({
    tone: 'critical',
    summary: expect.stringContaining('DNSSEC is broken for bogus.example'),
  });
});

test('the example of RFC 8463 verifies', async () => {
  const message = `DKIM-Signature: v=1; a=ed25519-sha256; c=relaxed/relaxed;
 d=football.example.com; i=@football.example.com;
 q=dns/txt; s=brisbane; t=1528637909; h=from : to :
 subject : date : message-id : from : subject : date;
 bh=2jUSOH9NhtVGCQWNr9BrIAPreKQjO6Sn7XIkfJVOzv8=;
 b=/gCrinpcQOoIfuHNQIbq4pgh9kyIK3AQUdt9OdqQehSwhEIug4D11Bus
 Fa3bT3FY5OsU7ZbnKELq+eXdp1Q1Dw==
From: Joe SixPack <joe@football.example.com>
To: Suzie Q <suzie@shopping.example.net>
Subject: Is dinner ready?
Date: Fri, 11 Jul 2003 21:00:37 -0700 (PDT)
Message-ID: <20030712040037.46341.5F8J@football.example.com>

Hi.

We lost the game.  Are you hungry yet?

Joe.`;
  const resultOf = async (text) => rowsOf(await analyze(text), 'What we verified', 'Check', 'Result')[1];
  expect([await resultOf(message), await resultOf(headersOf(message))]).toEqual([
    'DKIM | Valid',
    'DKIM | Headers only',
  ]);
});

test('what was recorded stands apart from what was verified, and a scan gets the domain’s own selectors', async () => {
  const [theirs] = signed(LETTER, 'other.example').replace('s=post', 's=theirs').split('\nFrom:');
  const twice = signed(LETTER, DOMAIN).replace('\nFrom:', `\n${theirs}\nFrom:`);
  const result = await analyze(arrived(twice, { ...STRANGER, results: ALL_PASS }));
  expect(rowsOf(result, 'What we verified', 'Check', 'Result', 'Aligned')).toEqual([
    'SPF | Fails | Yes',
    'DKIM | Valid | Yes',
    'DKIM | Fails | No',
    'DMARC | Passes | ',
  ]);
  expect(rowsOf(result, 'What the receiver', 'Check', 'Result')).toEqual(['SPF | pass', 'DKIM | pass', 'DMARC | pass']);
  expect(rowsOf(result, 'The way', 'From', 'To', 'Delay')).toEqual([
    `mail.${DOMAIN} 203.0.113.9 | mx.inbox.example | `,
    'mx.inbox.example 10.0.0.5 | store.inbox.example | 1 second',
  ]);
  expect(result.blocks.at(-1)).toMatchObject({ kind: 'scan', domain: DOMAIN, selectors: ['post'] });
});

test('a given address stands in for the one in the headers', async () => {
  const result = await analyze(arrived(LETTER, STRANGER), { ip: '192.0.2.25' });
  expect(rowsOf(result, 'What we verified', 'Result').at(-1)).toBe('Passes by SPF');
});

test('the result holds no control character, and neither the subject, the body nor the recipient', async () => {
  const hostile = GENUINE.replace('Shop <', '=?utf-8?q?=1B[2J?= \u202e <')
    .replace('by store', 'by \x1b]0;store')
    .replace('s=post', 's=\x07$(id)')
    .replace('spf=pass', 'spf=\x1bpass');
  const text = JSON.stringify(await analyze(hostile), (_, value) => {
    if (typeof value === 'string') expect(value).not.toMatch(/(?!\n)\p{C}/u);
    return value;
  });
  expect(text).not.toMatch(/Your order|ready to collect|sam@/);
});

test('mailauth asks neither the system’s resolver nor the web, even for ARC and BIMI', async () => {
  const spies = [vi.spyOn(dns, 'resolve'), vi.spyOn(dns, 'resolveTxt'), vi.spyOn(globalThis, 'fetch')];
  for (const spy of spies) spy.mockRejectedValue(new Error('not allowed'));
  const [signature] = signed(LETTER, 'other.example').split('\nFrom:');
  const more = [
    'ARC-Seal: i=1; a=ed25519-sha256; cv=none; d=other.example; s=post; b=AAAA',
    signature.replace('DKIM-Signature: v=1', 'ARC-Message-Signature: i=1'),
    'ARC-Authentication-Results: i=1; other.example; dmarc=pass',
    'BIMI-Location: v=BIMI1; l=https://other.example/logo.svg',
  ];
  try {
    expect((await analyze(addedAbove(more.join('\n')))).tone).toBe('good');
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  } finally {
    vi.restoreAllMocks();
  }
});
