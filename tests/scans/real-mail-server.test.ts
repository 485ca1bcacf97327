// Scans a domain whose mail server is a real Exim on loopback. CI installs it, and sets REQUIRE_CHECKERS.
import { exec, spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CHECKS } from '#scanner';
import { Listeners } from '#scanner/lab/listeners.ts';
import { mailCertificate, mailKeyDigest } from '#scanner/lab/mail-certificates.ts';
import { DOMAIN, findingsOf, labSpec, resultOf, withLab } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';

const EXIM = '/usr/sbin/exim4';
const HOST = `mail.${DOMAIN}`;
const IDS = ['smtp-tls', 'mta-sts', 'dane-tlsa'];

/** One Exim for each connection, as under inetd. With no rule for recipients, it takes no mail. */
async function listenAsExim(settings, certificate) {
  const folder = mkdtempSync(join(tmpdir(), 'zoneward-exim-'));
  const listeners = new Listeners();
  const exits = [];
  onTestFinished(async () => {
    listeners.close();
    await Promise.all(exits);
    rmSync(folder, { recursive: true });
  });
  // Started by root, Exim becomes a user of its own.
  chmodSync(folder, 0o777);
  const { key, cert } = await mailCertificate(HOST, certificate);
  writeFileSync(join(folder, 'tls.pem'), `${key}\n${cert}\n`);
  const common = [`primary_hostname = ${HOST}`, `spool_directory = ${folder}`, `log_file_path = ${folder}/%slog`];
  const lines = [...common, 'keep_environment =', ...settings].join('\n').replaceAll('FOLDER', folder);
  writeFileSync(join(folder, 'exim.conf'), `${lines}\n`, { mode: 0o644 });
  return listeners.listen(
    createServer({ pauseOnConnect: true }, (socket) => {
      const exim = spawn(EXIM, ['-C', join(folder, 'exim.conf'), '-bs'], { stdio: [socket, socket, 'ignore'] });
      exits.push(new Promise((resolve) => exim.on('exit', resolve)).then(() => socket.destroy()));
    }),
  );
}

/** The domain enforces MTA-STS, and publishes the key of the server's authority. */
async function scanExim(settings, certificate) {
  const exim = await listenAsExim(settings, certificate);
  const spec = labSpec({
    drop: ['mail AAAA'],
    records: `_mta-sts TXT "v=STSv1; id=1"
      mta-sts A 192.0.2.80
      _25._tcp.mail TLSA 2 1 1 ${mailKeyDigest('authority')}`,
    stsPolicy: `version: STSv1\nmode: enforce\nmx: ${HOST}\nmax_age: 86400\n`,
  });
  const report = await withLab(spec, (lab) => {
    const route = (to, service) =>
      service === 'smtp' && to.host === '192.0.2.25' ? exim : lab.network.route(to, service);
    return strictScanner(lab, { route, checks: CHECKS.filter(({ id }) => IDS.includes(id)) }).scan(DOMAIN);
  });
  return { report, exim };
}

const WITH_TLS = 'tls_certificate = FOLDER/tls.pem';
const REFUSED = ['dane-tlsa:no-server-matches', 'mta-sts:no-server-meets'];

describe.runIf(process.env.REQUIRE_CHECKERS || existsSync(EXIM))('Exim', () => {
  test('with a valid certificate meets both policies', async () => {
    const { report } = await scanExim([WITH_TLS]);
    expect(IDS.map((id) => resultOf(report, id).state)).toEqual(['passed', 'passed', 'passed']);
  });

  test.for([
    ['with STARTTLS off', ['tls_advertise_hosts ='], 'no-starttls'],
    ['without its certificate’s file', ['tls_certificate = FOLDER/gone.pem'], 'starttls-fails'],
    ['with only TLS 1.1', [WITH_TLS, 'tls_require_ciphers = NORMAL:-VERS-ALL:+VERS-TLS1.1'], 'old-tls'],
  ])('%s', async ([, settings, outcome]) => {
    const { report } = await scanExim(settings);
    expect(findingsOf(report, 'smtp-tls')).toEqual([...REFUSED.slice(outcome === 'old-tls' ? 1 : 0), outcome]);
  });

  test('with an expired certificate meets neither, and the proof’s command shows that certificate', async () => {
    const { report, exim } = await scanExim([WITH_TLS], { daysLeft: -1 });
    expect(findingsOf(report)).toEqual(REFUSED);
    const [{ command, answer }] = report.issues[0].evidence;
    expect(answer[0]).toMatch(/^S: 220 .* Exim /);
    expect(command).toContain(' -connect 192.0.2.25:25 ');
    const { stdout, stderr } = await promisify(exec)(command.replace('192.0.2.25:25', `${exim.host}:${exim.port}`));
    expect(stdout + stderr).toContain('certificate has expired');
  });
});
