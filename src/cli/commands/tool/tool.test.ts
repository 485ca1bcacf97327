import { spawnSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { TOOLS } from '#scanner/tools/catalogue.ts';
import { DOMAIN, labSpec, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { zoneward } from '#tests/support/site.ts';
import { capture } from '#tests/support/terminal.ts';
import { runToolCommand } from './tool.ts';

async function run(id, flags, spec = {}, { input = '', ...terminal } = {}) {
  const [stdin, stdout, stderr] = [Readable.from([Buffer.from(input)]), capture(terminal), capture(terminal)];
  const exit = await withLab(labSpec(spec), (lab) =>
    runToolCommand(strictScanner(lab), id, { domain: DOMAIN, ...flags }, { stdin, stdout, stderr }),
  );
  return { exit, stdout: stdout.text, stderr: stderr.text };
}

const HOSTILE = {
  records: '@ TXT "=cmd|\\027]0;x\\007\\155\\226\\128\\174"\n_dmarc TXT "v=DMARC1; p=\\027[2J; rua=\\027x"',
};

test.for(TOOLS)('$id prints its answer, with DNS text inert', async ({ id, example }) => {
  const input = `Received: from \x1b[2J by a\nFrom: \x07 <a@${DOMAIN}>`;
  const { exit, stdout } = await run(id, { address: DOMAIN, ...example, message: '-', verbose: true }, HOSTILE, {
    input,
  });
  expect([exit, stdout.split(' ')[0]]).toEqual([0, DOMAIN]);
  expect(stdout).not.toMatch(/(?!\n)\p{C}/u);
});

test('a table is a grid in a pipe, and a list in a terminal too narrow for it', async () => {
  expect((await run('nameserver-analyzer', {})).stdout).toMatch(/Server +Address +Answers.*Network\n/);
  const { stdout } = await run('nameserver-analyzer', {}, {}, { columns: 80 });
  expect(stdout).toMatch(/^ {4}Recursion +Closed$/m);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
});

test('--format csv keeps a formula as text', async () => {
  const { stdout } = await run('txt-malware-scanner', { format: 'csv' }, HOSTILE);
  expect(stdout).toContain('\r\nName,Looks like,Code in it,Text,Decoded\r\n');
  expect(stdout).toContain("'=cmd|");
});

test('bad input exits with 2, and no answer with 3', async () => {
  expect(await run('dns-record-lookup', { type: 'x' })).toMatchObject({
    exit: 2,
    stdout: '',
    stderr: expect.stringMatching(/^type: /),
  });
  const { exit, stdout } = await run('dns-record-lookup', { domain: 'gone.example', format: 'json' });
  expect([exit, JSON.parse(stdout).status]).toEqual([3, 'error']);
});

test('--file - reads UTF-16 from standard input, and --format zone prints only the zone', async () => {
  const input = Buffer.from('\uFEFFwww 60 A 192.0.2.1\r\n', 'utf16le');
  const { stdout } = await run('zone-file-viewer', { file: '-', offline: true, format: 'zone' }, {}, { input });
  expect(stdout).toMatch(/^\$ORIGIN shop\.example\.\n.*\nwww\.shop\.example\. 60 IN A 192\.0\.2\.1\n$/s);
  await expect(run('zone-file-viewer', { file: '-' })).rejects.toThrow('standard input is empty');
});

test('--help lists every tool, and a tool’s own fields', () => {
  const help = (...words) =>
    spawnSync(process.execPath, zoneward('tool', ...words, '--help'), {
      encoding: 'utf8',
    }).stdout;
  const all = help();
  for (const { id } of TOOLS) expect(all).toContain(id);
  expect(help('email-security-validator')).toMatch(/--ip <text>.*--selectors <text>.*--draft <text>.*--format/s);
});

test.for([
  [['ns1', 'ns2'], 0],
  [['ns1', 'leaky'], 4],
  [['ns1', 'lame'], 5],
])('with --strict, a transfer test of %j exits with %i', async ([servers, exit]) => {
  expect((await run('dns-zone-transfer-test', { strict: true }, { servers })).exit).toBe(exit);
  expect((await run('dns-zone-transfer-test', {}, { servers })).exit).toBe(0);
});
