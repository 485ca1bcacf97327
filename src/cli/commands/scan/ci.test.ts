import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, expect, test } from 'vitest';
import { CHECKS } from '#scanner/checks/index.ts';
import { failing, labSpec, WITHOUT_SEARCH, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { zoneward } from '#tests/support/site.ts';
import { capture } from '#tests/support/terminal.ts';
import { runScan } from './scan.ts';

const folder = mkdtempSync(join(tmpdir(), 'zoneward-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function scan(args, flags, spec = {}, input = '') {
  const terminal = { stdin: Readable.from([Buffer.from(input)]), stdout: capture(), stderr: capture() };
  const exit = await withLab(labSpec(spec), (lab) =>
    runScan(args, flags, { scanner: strictScanner(lab, { checks: spec.checks ?? WITHOUT_SEARCH }) }, terminal),
  );
  return { exit, stdout: terminal.stdout.text, stderr: terminal.stderr.text };
}

/** The real command. No test gives it anything to look up. */
function command(words, env = {}, input = '') {
  const clean = { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, SITE_URL: undefined, ...env };
  const args = zoneward('scan', ...words.split(' ').filter(Boolean));
  return spawnSync(process.execPath, args, { cwd: folder, input, env: clean, encoding: 'utf8' });
}

const NO_CAA = { drop: ['@ CAA'] };
const NO_DMARC_ANSWER = { traits: failing(/^_dmarc/) };

test.for([
  [{ failUnder: 96, failOn: 'medium' }, NO_CAA, 0, /^$/],
  [{ failUnder: 97 }, NO_CAA, 4, /its score is 96 \(A\), and 97 is needed/],
  [{ failOn: 'low' }, NO_CAA, 4, /fails --fail-on low:\n {2}missing-caa-record\/missing shop.example /],
  [{}, NO_DMARC_ANSWER, 0, /^$/],
  [{ failUnder: 0 }, NO_DMARC_ANSWER, 5, /provisional grade: missing-dmarc-record/],
  [{ failUnder: 0, allowProvisional: true }, NO_DMARC_ANSWER, 0, /^$/],
  [{ failOn: 'low' }, { ...NO_CAA, ...NO_DMARC_ANSWER }, 4, /fails --fail-on/],
])('%j gives its exit code and reason (case %#)', async ([flags, spec, exit, reason]) => {
  expect(await scan(['shop.example'], flags, spec)).toMatchObject({ exit, stderr: expect.stringMatching(reason) });
});

const forProfile = (spec) => ({ ...spec, dnssec: false, checks: CHECKS.filter(({ id }) => /spf|dkim|dmarc/.test(id)) });
const NO_DMARC = { drop: ['_dmarc TXT'] };

test.for([
  [{ profile: ['outlook'] }, {}, 0, /^$/],
  [{ profile: ['outlook'] }, NO_DMARC, 4, /fails --profile:\n {2}outlook\/dmarc /],
  [
    { profile: ['outlook'], accept: file('dmarc', 'missing-dmarc-record/missing shop.example Soon') },
    NO_DMARC,
    0,
    /^$/,
  ],
  [{ profile: ['gmail'] }, {}, 5, /could not be checked.*\n {2}gmail\/dkim-length /],
  [{ profile: ['gmail'], allowProvisional: true }, {}, 0, /^$/],
])('%j gives its exit code, and lists what cannot be seen (case %#)', async ([flags, spec, exit, reason]) => {
  expect(await scan(['shop.example'], flags, forProfile(spec))).toEqual({
    exit,
    stderr: expect.stringMatching(reason),
    stdout: expect.stringMatching(/Cannot be seen from outside\n.*Messages pass SPF.*not a statement of compliance/s),
  });
});

test('--profile adds to JSON whatever records are listed, and gives CSV a row for every input', async () => {
  const flags = { profile: ['outlook'], recordTypes: ['MX'] };
  const json = await scan(['shop.example'], { ...flags, format: 'json' }, forProfile({}));
  expect(JSON.parse(json.stdout).compliance[0].requirements).toContainEqual(
    expect.objectContaining({ id: 'dmarc', state: 'met' }),
  );
  const { stdout } = await scan(['gone.example', 'oops'], { ...flags, format: 'csv' }, forProfile({}));
  expect(stdout).toMatch(
    /^Domain,Profile.*\r\ngone.example,Outlook bulk senders,SPF record,Could not check,.*\r\noops,,,Could not check/s,
  );
});

test('among several domains, a failed threshold goes before a missing grade', async () => {
  const { exit, stderr } = await scan(['gone.example', 'shop.example'], { failOn: 'low' }, NO_CAA);
  expect(exit).toBe(4);
  expect(stderr).toMatch(/^gone.example got no grade.*\nshop.example fails/);
});

test('a piped table becomes one table, with its bad rows', async () => {
  const list = 'Owner;Domain\nann@gmail.com;shop.example\nbo@gmx.de;oops\ncy@me.com;gone.example\n;SHOP.example';
  const { exit, stdout, stderr } = await scan([], { format: 'csv' }, NO_CAA, list);
  const starts = stdout.split('\r\n').map((row) => row.split(',', 6).join());
  expect(starts.filter((row) => !/,(info|unknown),/.test(row))).toEqual([
    'Domain,Grade,Score,Severity,Check,Outcome',
    'shop.example,A,96,low,missing-caa-record,missing',
    'gone.example,,,no-grade,,domain-not-found',
    'oops,,,no-grade,,invalid-domain',
    '',
  ]);
  expect(stderr).toContain('standard input: line 3: oops: Please enter a valid domain');
  expect(exit).toBe(2);
});

test('--input adds to the arguments, and must not be empty', async () => {
  const flags = { format: 'json', input: file('list', 'gone.example\nlost.example') };
  const { stdout } = await scan(['lost.example'], flags);
  expect(stdout.match(/(?<=^{"domain":")[^"]+/gm)).toEqual(['lost.example', 'gone.example']);
  await expect(scan([], { input: file('empty', '# none') })).rejects.toThrow('holds no domain');
});

test('--replay prints what --save did, after the lab has gone', async () => {
  const spec = { ...NO_CAA, checks: CHECKS };
  const { stdout } = await scan(['shop.example'], { format: 'json', save: join(folder, 'saved') }, spec);
  expect(command('--replay saved --json --fail-on low')).toMatchObject({ status: 4, stdout });
  expect(JSON.parse(readFileSync(join(folder, 'saved'), 'utf8'))).toMatchObject({ version: 1 });
  await expect(scan(['gone.example'], { save: join(folder, 'no/file') })).rejects.toThrow('no such folder');
});

const ZONE = '$ORIGIN shop.example.\n$TTL 1h\nwww A 11.0.0.1\nq7 A 10.0.0.1\nq8 A 10.0.0.2\n';
const accepting = (...rests) => rests.map((rest) => `private-ip-resolution/private ${rest}\n`).join('');
const audit = (flags, acceptances, zone = ZONE) =>
  scan([], { zoneFile: '-', offline: true, accept: file('accepted', acceptances), ...flags }, { checks: CHECKS }, zone);

test('--accept takes names out of --fail-on, and mentions lines that did nothing', async () => {
  const lines = accepting('q7.shop.example VPN', 'q8.shop.example until 2020-01-01 VPN', 'q9.shop.example VPN');
  const { stderr } = await audit({ failOn: 'low' }, lines);
  expect(stderr).toMatch(/line 2: .* only until 2020-01-01.\n.*line 3: .* matched no finding/);
  expect(stderr.match(/(?<=^ {2}private-ip-resolution\/private )\S+/gm)).toEqual(['q8.shop.example']);
});

test('an accepted finding passes, and still costs its points', async () => {
  const accept = file('caa', 'missing-caa-record/missing shop.example Our choice');
  const { exit, stdout } = await scan(['shop.example'], { failOn: 'low', accept }, NO_CAA);
  expect(exit).toBe(0);
  expect(stdout).toMatch(/96\/100.*Accepted.*Our choice/s);
  const json = await scan(['shop.example'], { failUnder: 97, accept, format: 'json' }, NO_CAA);
  expect([json.exit, JSON.parse(json.stdout).accepted.length]).toEqual([4, 1]);
});

test('SARIF has a result for each name, on its line, with a fingerprint that outlives a move', () => {
  file('accepted', accepting('q8.shop.example VPN'));
  const resultsFor = (zone) => {
    file('a#b.zone', zone);
    const [run] = JSON.parse(command('--zone-file ./a#b.zone --offline --accept accepted --format sarif').stdout).runs;
    expect(run.tool.driver.rules.map(({ id }) => id)).toEqual([...new Set(run.results.map(({ ruleId }) => ruleId))]);
    return run.results.filter(({ ruleId }) => ruleId === 'private-ip-resolution/private');
  };
  const results = resultsFor(ZONE);
  const at = (startLine) => [{ physicalLocation: { artifactLocation: { uri: 'a%23b.zone' }, region: { startLine } } }];
  expect(results).toMatchObject([
    { locations: at(4), suppressions: [] },
    { locations: at(5), suppressions: [{ kind: 'external', justification: 'VPN' }] },
  ]);
  const prints = (some) => some.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(new Set(prints(results)).size).toBe(2);
  expect(prints(resultsFor(`\n\n${ZONE}`))).toEqual(prints(results));
});

test('--omit-accepted leaves out only the accepted name, and goes with SARIF alone', () => {
  file('accepted', accepting('q8.shop.example VPN'));
  const audit = '--zone-file - --offline --accept accepted --omit-accepted';
  const [run] = JSON.parse(command(`${audit} --format sarif`, {}, ZONE).stdout).runs;
  expect(run.results.filter(({ ruleId }) => ruleId === 'private-ip-resolution/private')).toMatchObject([
    { locations: [{ physicalLocation: { region: { startLine: 4 } } }], suppressions: [] },
  ]);
  expect(command(audit, {}, ZONE).stderr).toContain('--omit-accepted can only be used with --format sarif');
});

test.for([
  [{}, false],
  [{ FORCE_COLOR: '1' }, true],
  [{ FORCE_COLOR: '0' }, false],
])('colours in a pipe with %j', ([env, isColoured]) => {
  const { stdout } = command('--zone-file - --offline --fail-under f', env, ZONE);
  expect([stdout.includes('shop.example'), stdout.includes('\x1b[')]).toEqual([true, isColoured]);
});

test.for([
  ['', /Give a domain, --input/],
  ['--fail-under 101', /from 0 to 100, or a grade/],
  ['--fail-on severe', /critical, high/],
  ['--json --format csv', /cannot be used with --format csv/],
  ['--save x', /takes one domain/],
  ['--accept - --input -', /only one file/],
  ['--input a --input b', /once/],
  ['--replay -', /not a saved scan/],
])('refuses “%s”', ([words, message]) => {
  expect(command(words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
