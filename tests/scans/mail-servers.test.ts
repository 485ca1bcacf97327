// What whole scans make of port 25. The probe itself is tested in scanner/net/smtp/.
import { expect, test } from 'vitest';
import { CHECKS, recordScan, replayScan } from '#scanner';
import { mailKeyDigest } from '#scanner/lab/mail-certificates.ts';
import { LIMITS } from '#scanner/limits.ts';
import { wouldHaveSeen } from '#scanner/report/compare.ts';
import { DOMAIN, findingsOf, labSpec, resultOf, scanLab, withLab } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';

const IDS = ['smtp-tls', 'mta-sts', 'dane-tlsa'];
const checks = CHECKS.filter(({ id }) => IDS.includes(id));
const tlsa = (digest = mailKeyDigest()) => `_25._tcp.mail TLSA 3 1 1 ${digest}`;
const ZEROS = tlsa('00'.repeat(32));

test.for([
  ['blocked', { conditions: { port25: 'blocked' } }],
  ['proxied', { conditions: { port25: 'proxied' } }],
  ['switched off', { scanner: { checks, scansMailServers: false } }],
])('with port 25 %s, nothing passes and the grade is final', async ([, spec]) => {
  const report = await scanLab({
    records: `${ZEROS}\n_mta-sts TXT "v=STSv1; id=1"\nmta-sts A 192.0.2.80`,
    stsPolicy: `version: STSv1\nmode: enforce\nmx: mail.${DOMAIN}\nmax_age: 86400\n`,
    scanner: { checks },
    ...spec,
  });
  expect(report.checks).toMatchObject(IDS.map(() => ({ state: 'unknown', outOfReach: true })));
  expect(report.grade.provisional).toBe(false);
  expect(report.coverage.summary).toContain('Not covered');
  // A monitor there still learns that a policy was mended, and never that a server was.
  const isSeen = (outcome) => wouldHaveSeen(report, { check: 'mta-sts', outcome, name: `mail.${DOMAIN}` });
  expect([isSeen('mx-not-covered'), isSeen('server-fails')]).toEqual([true, false]);
});

const slow = (greetsAfterMs) => ({ drop: ['mail AAAA'], mailServers: { '192.0.2.25': { greetsAfterMs } } });

test.concurrent('a quick scan does not wait for a slow greeting, and says so', async ({ expect }) => {
  const report = await scanLab({ ...slow(LIMITS.smtpMs), scanner: { checks } });
  expect(resultOf(report, 'smtp-tls')).toMatchObject({ state: 'unknown', outOfReach: true });
  expect(report.coverage.lateServices).toEqual([`mail.${DOMAIN}`]);
});

test.concurrent('it does where a policy depends on it', async ({ expect }) => {
  const report = await scanLab({ ...slow(LIMITS.quickSmtpMs + 700), records: ZEROS, scanner: { checks } });
  expect(findingsOf(report)).toEqual(['dane-tlsa:no-server-matches']);
});

test.concurrent('the e-mail tool always does', ({ expect }) =>
  withLab(labSpec(slow(LIMITS.quickSmtpMs + 700)), async (lab) => {
    const { blocks } = await strictScanner(lab).runTool('email-security-validator', { domain: DOMAIN });
    expect(JSON.stringify(blocks.find(({ title }) => title === 'Mail servers'))).toContain('TLS 1.3');
  }));

test('a provider is asked once for all its customers, and again before its key counts as wrong', async () => {
  let greetings = 0;
  const customer = { records: '@ MX 10 mail.provider.example.' };
  const world = (records) => ({
    domains: { 'a.example': customer, 'b.example': customer, 'provider.example': { records, drop: ['mail AAAA'] } },
    mailServers: { '192.0.2.25': { onCommand: (line) => line.startsWith('EHLO') && greetings++ } },
  });
  await withLab(world(tlsa()), async (lab) => {
    const scanner = strictScanner(lab, { checks });
    const after = async (domain) => [findingsOf(await scanner.scan(domain)), greetings];
    expect([await after('a.example'), await after('b.example')]).toEqual([
      [[], 1],
      [[], 1],
    ]);
    // Its own scan is always fresh.
    expect(await after('provider.example')).toEqual([[], 2]);
    lab.update(world(ZEROS));
    expect(await after('a.example')).toEqual([['dane-tlsa:no-server-matches'], 3]);
  });
});

test('a scan tries only so many addresses, and does not pass the rest', async () => {
  const records = Array.from({ length: 50 }, (_, index) => `mail A 198.51.100.${100 + index}`).join('\n');
  const report = await scanLab({ records, scanner: { checks }, scan: { transcript: true } });
  expect(report.transcript.filter(({ transport }) => transport === 'smtp')).toHaveLength(LIMITS.smtpAddresses);
  expect(resultOf(report, 'smtp-tls').reason).toContain('more addresses than a scan tries');
});

test('the dialogue and the certificates are saved, and judged again in a replay', async () => {
  const { report, saved } = await withLab(labSpec({ records: ZEROS }), (lab) =>
    recordScan(strictScanner(lab, { checks }), DOMAIN),
  );
  expect(report.issues[0].evidence[0].answer).toEqual(
    expect.arrayContaining(['C: STARTTLS', `;   as TLSA: 3 1 1 ${mailKeyDigest()}`]),
  );
  expect(await replayScan(saved, { checks })).toEqual(report);
  const damaged = saved.replace('"chain":[{"$bytes":"', '$&AAAA');
  await expect(replayScan(damaged, { checks })).rejects.toThrow('damaged: dialogues.0');
});
