import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Scanner } from '#scanner/library.ts';
import { labSpec, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { capture } from '#tests/support/terminal.ts';
import { runAudit } from './audit.ts';

const LOCKED = ['@ MX 0 .', '@ TXT "v=spf1 -all"'];
const POLICIES = ['_dmarc TXT "v=DMARC1; p=reject"', '@ CAA 0 issue ";"'];
const servers = (name, ...labels) => labels.map((label) => `${name} NS ${label}.host.example.`);
const bare = (origin, ...lines) => [`$ORIGIN ${origin}.`, '$TTL 1h', ...lines.flat(), ''].join('\n');
const shop = (...lines) => bare('shop.example', ...lines, LOCKED, POLICIES);
const brand = (...lines) => bare('brand.example', ...lines, LOCKED, POLICIES);
const eu = (...lines) => bare('eu.shop.example', ...lines, LOCKED);

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (text === null) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), text);
  }
  return folder;
}

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'zoneward-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return write(folder, files);
}

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@shop.example', ...args], { cwd, stdio: 'pipe' });

/** A repository with `before` as its one commit, and the changes in its work tree. */
function repository(before, changes = {}) {
  const folder = folderOf(before);
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add the zones']]) git(folder, ...args);
  return write(folder, changes);
}

async function audit(folder, flags = {}, scanner = strictScanner({})) {
  const terminal = { stdout: capture(), stderr: capture() };
  const exit = await runAudit([folder], { offline: true, format: 'json', ...flags }, { scanner }, terminal);
  const [stdout, stderr] = [terminal.stdout, terminal.stderr].map(({ text }) => text.replaceAll(`${folder}/`, ''));
  const reports = flags.format ? [] : stdout.trim().split('\n').map(JSON.parse);
  const problems = reports.flatMap(({ issues = [] }) => issues.filter(({ type }) => type !== 'info'));
  const found = problems.map(({ change, outcome, names, newNames = names }) =>
    [change ?? [], outcome, newNames].flat().join(' '),
  );
  return { exit, stdout, stderr, reports, problems, found };
}

const ALIAS = 'www CNAME app.brand.example.';
const DELEGATED = servers('eu', 'a', 'b');

// biome-ignore format: a table
test.for([
  ['an alias that a sibling answers', { a: shop(ALIAS), b: brand('app A 11.0.0.1') }, []],
  ['or its wildcard', { a: shop(ALIAS), b: brand('* A 11.0.0.1') }, []],
  ['an alias that it lacks', { a: shop(ALIAS), b: brand() }, ['dead-end www.shop.example']],
  ['an alias out of the estate', { a: shop(ALIAS) }, []],
  ['an alias into a sibling’s delegation', { a: shop(ALIAS), b: brand(servers('app', 'a', 'b')) }, []],
  ['a loop through two zones', { a: shop(ALIAS), b: brand('app CNAME www.shop.example.') }, ['loop www.shop.example', 'loop app.brand.example']],
  ['the copy in the nearer folder', { 'live/a': shop(ALIAS), 'draft/b': brand(), 'live/b': brand('app A 11.0.0.1') }, []],
  ['an alias into a subzone', { a: shop(DELEGATED, 'www CNAME app.eu'), b: eu() }, ['dead-end www.shop.example']],
  ['a subzone that agrees', { a: shop(DELEGATED), b: eu(servers('@', 'b', 'a')) }, []],
  ['one that differs', { a: shop(DELEGATED), b: eu(servers('@', 'a', 'c')) }, ['delegation-differs eu.shop.example']],
  ['one on other servers', { a: shop(DELEGATED), b: eu(servers('@', 'c', 'd')) }, ['delegated-elsewhere eu.shop.example']],
  ['one that is not delegated', { a: shop(), b: eu(servers('@', 'a', 'b')) }, ['not-delegated eu.shop.example']],
  ['one whose parent is elsewhere', { a: shop(DELEGATED), b: bare('x.eu.shop.example', LOCKED) }, []],
])('%s', async ([, files, expected]) => {
  const { found, reports } = await audit(folderOf(files));
  expect(found).toEqual(expected);
  expect(reports.map(({ queries }) => queries)).toEqual(Object.keys(files).map(() => 0));
});

test('a subzone has its parent’s DMARC, or lacks it with its parent', async () => {
  const stateWith = async (parent) => {
    const { reports } = await audit(folderOf({ a: parent, b: eu() }));
    return reports[1].checks.find(({ id }) => id === 'missing-dmarc-record').state;
  };
  expect(await stateWith(shop(DELEGATED))).toBe('passed');
  expect(await stateWith(bare('shop.example', DELEGATED, LOCKED))).toBe('found');
});

test('every finding has a place, in its own file first', async () => {
  const { problems } = await audit(
    folderOf({ a: shop(DELEGATED), b: bare('eu.shop.example', servers('@', 'a', 'c')) }),
  );
  const at = (file, ...lines) => lines.map((line) => ({ file, line }));
  expect(problems.find(({ check }) => check === 'missing-spf-record').locations).toEqual(at('b', 3));
  expect(problems.find(({ check }) => check === 'zone-integrity').locations).toEqual([
    ...at('b', 3, 4),
    ...at('a', 3, 4),
  ]);
});

test('fixes are in the file’s format', async () => {
  const { problems } = await audit(
    folderOf({ 'shop.example.yaml': "'':\n  type: TXT\n  value: v=spf1 nclude:a.example -all\n" }),
  );
  const [{ text }] = problems.find(({ outcome }) => outcome === 'syntax').fix.snippets;
  expect(text).toContain("type: TXT\n    values:\n      - 'v=spf1 include:a.example -all'");
});

test.for([
  ['b', brand('app A 11.0.0'), /^b: line 3: /],
  ['brand.example.zone', 'not a zone\n', /^brand.example.zone: line 1: /],
  ['brand.example.yaml', 'app:\n  tpye: A\n  value: 11.0.0.1\n', /^brand.example.yaml: line \d: /],
])('a zone that cannot be read is named, and the rest go on: %s', async ([name, text, message]) => {
  const own = 'www:\n  type: CNAME\n  value: app.brand.example.\n';
  const files = { 'shop.example.yaml': own, [name]: text, 'README.md': 'Our zones.', 'ci.yaml': 'on: push\n' };
  const { exit, stderr, reports, found } = await audit(folderOf(files));
  expect([exit, reports.map(({ status }) => status)]).toEqual([2, ['success', 'error']]);
  expect(stderr).toMatch(message);
  expect(found.join()).not.toContain('dead-end');
});

test('paths that give nothing to audit are refused', async () => {
  const folder = folderOf({ 'main.tf': 'resource "aws_route53_zone" "main" {}' });
  await expect(audit(folder)).rejects.toThrow(/No zone was found .*terraform show -json/);
  await expect(audit(join(folder, 'zones'))).rejects.toThrow('there is no such file or folder');
  expect((await audit(join(folder, 'main.tf'))).exit).toBe(2);
});

test('a link is followed inside the paths, and not out of them', async () => {
  const [folder, outside] = [folderOf({ a: shop() }), folderOf({ secret: 'password' })];
  symlinkSync('.', join(folder, 'again'));
  symlinkSync('a', join(folder, 'copy'));
  symlinkSync(join(outside, 'secret'), join(folder, 'b.zone'));
  const { exit, stdout, reports } = await audit(folder);
  expect([exit, reports.map(({ source }) => source.files[0])]).toEqual([2, ['a', 'copy', 'b.zone']]);
  expect(stdout).not.toContain('password');
});

const [OLD, NEW] = ['old A 10.0.0.1', 'new A 10.0.0.2'];
const sender = (terms) => bare('shop.example', `@ TXT "v=spf1 ${terms} -all"`, '@ MX 0 .', POLICIES);

// biome-ignore format: a table
test.for([
  ['moved lines', { a: shop(OLD) }, { a: shop('x A 11.0.0.1', OLD) }, ['existing private old.shop.example']],
  ['a renamed file', { a: shop(OLD) }, { a: null, 'zones/b': shop(OLD) }, ['existing private old.shop.example']],
  ['a finding that gains a name', { a: shop(OLD) }, { a: shop(OLD, NEW) }, ['new private new.shop.example']],
  ['one that loses a name', { a: shop(OLD, NEW) }, { a: shop(OLD) }, ['existing private old.shop.example']],
  ['a new zone', { b: brand() }, { a: shop(OLD) }, ['new private old.shop.example']],
  ['a zone that was unreadable', { a: shop(OLD, 'x A 1') }, { a: shop(OLD) }, ['new private old.shop.example']],
  ['a record that a sibling needs', { a: shop(ALIAS), b: brand('app A 11.0.0.1') }, { b: brand() }, ['new dead-end www.shop.example']],
  ['a zone that a sibling needs', { a: shop(ALIAS), b: brand('app A 11.0.0.1') }, { b: null }, ['new dead-end www.shop.example']],
  ['a subzone that is still delegated', { a: shop(DELEGATED), b: eu() }, { b: null }, ['new removed-subzone eu.shop.example']],
  ['one that is handed to others', { a: shop(DELEGATED), b: eu(servers('@', 'a', 'b')) }, { a: shop(servers('eu', 'c', 'd')), b: null }, []],
  ['one that joins its parent', { a: shop(DELEGATED), b: eu('app A 11.0.0.1'), c: brand('www CNAME app.eu.shop.example.') }, { a: shop('app.eu A 11.0.0.1'), b: null }, []],
])('against a base: %s', async ([, before, changes, expected]) => {
  const { exit, found } = await audit(repository(before, changes), { base: 'HEAD', failOn: 'low' });
  expect(found).toEqual(expected);
  expect(exit).toBe(expected.join().includes('new ') ? 4 : 0);
});

test('a finding that is about more at the same name is new', async () => {
  const folder = repository(
    { a: sender('include:one.shop.example') },
    { a: sender('include:one.shop.example include:two.shop.example') },
  );
  expect((await audit(folder, { base: 'HEAD', failOn: 'high' })).exit).toBe(4);
  write(folder, { a: sender('ip4:11.0.0.1 include:one.shop.example') });
  expect((await audit(folder, { base: 'HEAD', failOn: 'high' })).exit).toBe(0);
});

test('of two findings about one outside name, only the added one is new', async () => {
  const closed = (name) => `_dmarc.${name} TXT "v=DMARC1; p=reject; rua=mailto:a@dmarc.service.gov.uk"`;
  const folder = repository({ a: shop(closed('old')) }, { a: shop(closed('new'), closed('old')) });
  const { problems } = await audit(folder, { base: 'HEAD' });
  expect(problems.map(({ change, lines }) => `${change} ${lines}`)).toEqual(['new 3', 'existing 4']);
});

test('what is fixed is listed, and a removed zone’s findings are not', async () => {
  const folder = repository({ a: shop(OLD, NEW), b: brand(OLD) }, { a: shop(OLD), b: null });
  const { zones, removed } = await new Scanner().auditEstate(folder, { base: 'HEAD', offline: true });
  expect(zones[0].fixed).toMatchObject([{ outcome: 'private', names: ['new.shop.example'] }]);
  expect(removed).toMatchObject([{ domain: 'brand.example' }]);
});

test('a record whose value the file no longer gives is not called fixed', async () => {
  const zone = (more) => ({
    'shop.example.yaml': `'': {type: A, value: 11.0.0.1}\nwiki: {type: A, value: 10.0.0.1${more}}\n`,
  });
  const { reports } = await audit(repository(zone(''), zone(', octodns: {ignored: true}')), { base: 'HEAD' });
  expect(reports[0].fixed).toEqual([]);
});

test('a zone’s file that no longer looks like one does not pass', async () => {
  const { exit, stderr } = await audit(repository({ a: shop(), b: brand() }, { b: '' }), { base: 'HEAD' });
  expect([exit, stderr]).toEqual([2, 'b: the file holds no records\n']);
});

test('a base that cannot be read stops the audit', async () => {
  const folder = repository({ a: shop() }, { a: shop(OLD) });
  git(folder, 'commit', '-am', 'Add a host');
  const shallow = folderOf({});
  git(shallow, 'clone', '--depth', '1', `file://${folder}`, '.');
  await expect(audit(shallow, { base: 'HEAD^' })).rejects.toThrow(/shallow clone.*fetch-depth/);
  for (const base of ['mian', '', '--output=x', 'HEAD\nHEAD', 'HEAD:a'])
    await expect(audit(folder, { base })).rejects.toThrow('has no revision');
  await expect(audit(folderOf({ a: shop() }), { base: 'HEAD' })).rejects.toThrow('The base cannot be read');
});

test('the base is read below the root too, and none of the repository’s code runs', async () => {
  const folder = repository(
    { 'dns/a': shop(OLD), '.gitattributes': '* filter=mark diff=mark' },
    { 'dns/a': shop(OLD, NEW) },
  );
  for (const key of ['filter.mark.smudge', 'filter.mark.clean', 'diff.mark.textconv', 'core.fsmonitor'])
    git(folder, 'config', key, `touch ${join(folder, 'ran')}`);
  for (const path of ['dns', 'dns/a'])
    expect((await audit(join(folder, path), { base: 'HEAD' })).found).toEqual(['new private new.shop.example']);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test('SARIF has each name on its own line, and says which are new', async () => {
  const folder = repository({ a: shop(OLD) }, { a: shop(OLD, NEW) });
  const { results } = JSON.parse((await audit(folder, { base: 'HEAD', format: 'sarif' })).stdout).runs[0];
  const own = results.filter(({ ruleId }) => ruleId.endsWith('/private'));
  const lines = own.map(
    ({ baselineState, locations }) => `${baselineState} ${locations[0].physicalLocation.region.startLine}`,
  );
  expect(lines.sort()).toEqual(['new 4', 'unchanged 3']);
});

test('an accepted finding does not fail', async () => {
  const folder = folderOf({ a: shop(OLD), accepted: 'private-ip-resolution/private old.shop.example It is our VPN' });
  expect((await audit(folder, { failOn: 'low' })).exit).toBe(4);
  expect((await audit(folder, { failOn: 'low', accept: join(folder, 'accepted') })).exit).toBe(0);
});

test.for(['text', 'markdown'])('%s groups by cause, and a file’s text stays text', async (format) => {
  const hostile = 'x TXT "v=spf1 <img>[a](b)@team\\027[2J -all"';
  const { stdout } = await audit(folderOf({ '<b>\x1b[2J\n# a': shop(OLD, hostile), b: brand(OLD) }), { format });
  expect(stdout).toMatch(/2 zones:\S* shop.example and brand.example/);
  expect(stdout).not.toContain('\x1b[2J');
  expect(stdout).not.toMatch(/^# a/m);
  if (format === 'markdown') expect(stdout.replace(/^```$.*?^```$/gms, '')).not.toMatch(/(?<!\\)[<[@]/);
});

test('--live reports drift, but not what the change itself is yet to publish', async () => {
  const published = ['same A 11.0.0.1', 'changed A 11.0.0.9'];
  const inFile = ['same A 11.0.0.1', 'changed A 11.0.0.2', 'lost A 11.0.0.3'];
  const folder = repository({ a: shop(inFile) }, { a: shop(inFile, 'planned A 11.0.0.4') });
  await withLab(labSpec({ records: published.join('\n') }), async (lab) => {
    const drift = async (flags) =>
      (await audit(folder, { offline: false, live: true, ...flags }, strictScanner(lab))).found
        .filter((line) => /(same|changed|lost|planned)\./.test(line))
        .sort();
    const [lost, changed] = ['not-published lost.shop.example', 'published-differs changed.shop.example'];
    expect(await drift({})).toEqual([lost, 'not-published planned.shop.example', changed]);
    expect(await drift({ base: 'HEAD' })).toEqual([`existing ${lost}`, `existing ${changed}`]);
    const unpublished = await audit(
      folderOf({ b: brand() }),
      { offline: false, live: true, failOn: 'critical' },
      strictScanner(lab),
    );
    expect(unpublished.exit).toBe(5);
  });
});

test('the command', () => {
  const main = join(import.meta.dirname, '../../main.ts');
  const args = [main, 'audit', '.', '--offline', '--fail-on', 'low'];
  const run = spawnSync(process.execPath, args, { cwd: folderOf({ a: shop(OLD) }), encoding: 'utf8' });
  expect(run).toMatchObject({ status: 4, stdout: expect.stringContaining('a:3') });
  expect(run.stderr).toContain('private-ip-resolution/private old.shop.example');
});
