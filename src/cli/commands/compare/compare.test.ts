import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { DOMAIN, labSpec, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { capture } from '#tests/support/terminal.ts';
import { runCompare } from './compare.ts';

const folder = mkdtempSync(join(tmpdir(), 'zoneward-compare-'));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return [join(folder, name)];
}
const OLD = file('old', 'www 60 A 192.0.2.80\n@ 60 MX 10 www');

const run = (flags, domain = DOMAIN) =>
  withLab(labSpec({ dnssec: false }), async (lab) => {
    const terminal = { stdout: capture(), stderr: capture() };
    const exit = await runCompare(strictScanner(lab), domain, flags, terminal);
    return [exit, terminal.stdout.text + terminal.stderr.text];
  });

test.for([
  [0, { from: OLD, to: OLD }, DOMAIN, /It is safe to switch/],
  [4, { from: OLD, to: file('new', 'www 60 A 192.0.2.80') }, DOMAIN, /not safe.*MX.*Missing.*old:2/s],
  [5, { to: ['ns1.dnshost.example', 'ns2.dnshost.example'], json: true }, DOMAIN, /^{.*"verdict":"unsure".*}\n$/],
  [3, { to: OLD }, 'nobody.example', /nobody\.example does not exist/],
])('exits with %i', async ([exit, flags, domain, text]) => {
  expect(await run(flags, domain)).toEqual([exit, expect.stringMatching(text)]);
});

test.for([
  [{ to: ['typo.zone'] }, 'typo.zone cannot be read: there is no such file.'],
  [{ to: ['ns1'] }, '--to: “ns1” is not a server’s full name or an IP address.'],
  [{ to: [''] }, '--to: Give at least one name server.'],
  [{ to: [...OLD, 'ns1.example.net'] }, '--to takes one file, or name servers.'],
  [{ from: file('bad', 'www 60 A 1.2.3'), to: OLD }, 'bad: line 1: '],
])('refuses %o', async ([flags, message]) => {
  await expect(run(flags)).rejects.toThrow(message);
});
