import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { labSpec, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { capture } from '#tests/support/terminal.ts';
import { runScan } from './scan.ts';

async function run(inputs, flags = {}, spec = {}, terminal = {}) {
  const [stdout, stderr] = [capture(terminal), capture(terminal)];
  const exit = await withLab(labSpec(spec), (lab) =>
    runScan(inputs, flags, { scanner: strictScanner(lab) }, { stdout, stderr }),
  );
  return { exit, stdout: stdout.text, stderr: stderr.text };
}

const lines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('--json gives one line for each argument, in order', async () => {
  const { exit, stdout, stderr } = await run(['https://SHOP.example/', 'not a domain', 'gone.example'], {
    format: 'json',
  });
  expect(lines(stdout).map(({ domain, status, code }) => [domain, status, code])).toEqual([
    ['shop.example', 'success', undefined],
    ['not a domain', 'error', 'invalid-domain'],
    ['gone.example', 'error', 'domain-not-found'],
  ]);
  expect([exit, stderr]).toEqual([2, '']);
});

test('a bad grade exits with 0, and no grade with 3', async () => {
  expect((await run(['shop.example'], {}, { servers: ['leaky'] })).exit).toBe(0);
  expect((await run(['shop.example', 'gone.example'])).exit).toBe(3);
});

test('the readable report has grade, proof, fix and receipt', async () => {
  const text = stripVTControlCharacters((await run(['shop.example'], {}, { servers: ['ns1', 'leaky'] })).stdout);
  for (const part of [
    'shop.example  D  64/100',
    'CRITICAL Anyone can download',
    'shop.example. AXFR',
    'allow-transfer {',
    '-30  Anyone',
  ]) {
    expect(text).toContain(part);
  }
});

test('--dkim-selectors reaches the scan', async () => {
  expect(
    lines((await run(['shop.example'], { format: 'json', dkimSelectors: ['mine'] })).stdout)[0].dkimSelectors,
  ).toEqual(['mine']);
});

test('--hosts gives a label to every domain, and a full name to its own', async () => {
  const spec = { records: 'q7 CNAME www.lapsed.example.', dnssec: false, domains: { 'other.example': {} } };
  const flags = { format: 'json', hosts: 'q7, https://VPN.eu.other.example/login' };
  const [shop, other] = lines((await run(['shop.example', 'other.example'], flags, spec)).stdout);
  expect([shop.hosts, other.hosts]).toEqual([['q7.shop.example'], ['q7.other.example', 'vpn.eu.other.example']]);
  expect(shop.issues[0]).toMatchObject({ check: 'cname-to-expired-domain', names: ['q7.shop.example'] });
});

test.for([
  ['api.elsewhere.com', '--hosts: “api.elsewhere.com” is not under shop.example.'],
  ['a$b', '--hosts: “a$b” is not a host name.'],
  [Array.from({ length: 101 }, (_, index) => `h${index}`).join(), '--hosts: Give at most 100 hosts.'],
])('bad --hosts are refused with the cause (case %#)', ([hosts, message]) =>
  expect(run(['shop.example'], { hosts })).rejects.toThrow(message),
);

test('--record-types narrows the list, and not the score', async () => {
  const [report] = lines(
    (await run(['shop.example'], { format: 'json', recordTypes: ['MX'] }, { drop: ['@ CAA'] })).stdout,
  );
  expect([Object.keys(report.records), report.securityScore]).toEqual([['MX'], 96]);
});

test('neither records nor arguments can send controls to the terminal', async () => {
  const { stdout, stderr } = await run(
    ['shop.example', 'a\x1b[2J'],
    { verbose: true },
    { records: '@ TXT "\\027]0;title\\007"' },
  );
  expect(stdout).toContain('\\027]0;title\\007');
  expect(stderr).toContain('a\\027[2J: Please enter a valid domain name');
});

test('progress goes to a terminal, and is erased', async () => {
  vi.stubEnv('TERM', 'xterm');
  onTestFinished(() => vi.unstubAllEnvs());
  const { stderr } = await run(['shop.example'], {}, {}, { isTTY: true, columns: 200 });
  expect(stderr).toContain('Scanning shop.example: Name servers 0/');
  expect(stderr.endsWith('\r\x1b[2K')).toBe(true);
});

test('--thorough makes a thorough scan, and is suggested to a quick one that lacks an answer', async () => {
  const spec = {
    dnssec: false,
    outside: { intercept: (url) => (url.host === 'crt.sh' ? { status: 403 } : undefined) },
  };
  expect((await run(['shop.example'], {}, spec)).stdout).toContain('Add --thorough');
  expect(lines((await run(['shop.example'], { thorough: true, format: 'json' })).stdout)).toMatchObject([
    { thorough: true },
  ]);
});
