import { spawnSync } from 'node:child_process';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DATABASES } from '../support/database.ts';
import { sharedSite } from '../support/shared-site.ts';
import { cleanEnvironment, openSite, startSite, zoneward } from '../support/site.ts';

async function emptyDatabase(create) {
  const { settings, remove } = await create();
  onTestFinished(remove);
  return settings;
}

async function siteWith(settings) {
  const site = await startSite(settings);
  onTestFinished(() => site.stop());
  return site;
}

describe.for(Object.entries(DATABASES))('on %s', ([, create]) => {
  test('stopping waits for a scan in progress', async () => {
    const site = await siteWith(await emptyDatabase(create));
    const running = await site.scan({ domain: 'slow.example' }, { Accept: 'text/event-stream' });
    expect(await Promise.all([running.text(), site.stop()])).toEqual([expect.stringContaining('event: report'), 0]);
  });
});

test.runIf(DATABASES.PostgreSQL)('processes that start together on an empty PostgreSQL share it', async () => {
  const settings = await emptyDatabase(DATABASES.PostgreSQL);
  const [one, two] = await Promise.all([siteWith(settings), siteWith(settings)]);
  const { id } = await (await one.scan({ domain: 'bakery.example' })).json();
  expect(await (await two.scan({ domain: 'bakery.example' })).json()).toMatchObject({ id, isCached: true });
});

const database = await DATABASES.PGlite();
const limited = await sharedSite({ SCANS_PER_MINUTE: '3' }, () => database);

test('a second process is kept out of a PGlite folder', async () => {
  await expect(startSite(database.settings, zoneward('serve'))).rejects.toThrow(
    /^exit 2: The database in .* another Zoneward process is using it/,
  );
});

test('the limit by address counts every attempt, and believes only the configured proxy', async () => {
  const from = (chain, domain) => limited.scan({ domain }, { 'X-Forwarded-For': chain });
  const attempts = [
    await from('192.0.2.1', 'bad input'),
    await from('192.0.2.1', 'parked.example'),
    await from('192.0.2.1', 'parked.example'),
  ];
  expect(attempts.map(({ status }) => status)).toEqual([400, 200, 200]);

  const refused = await from('198.51.100.7, 192.0.2.1', 'parked.example');
  expect([refused.status, (await refused.json()).code]).toEqual([429, 'rate-limited']);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await from('192.0.2.2', 'parked.example')).status).toBe(200);
});

test('with no DNS, the API says that the fault is ours', async () => {
  const site = await openSite({ LAB_CONDITIONS: '{"port53":"filtered","resolver":"filtered"}' });
  onTestFinished(site.stop);
  const response = await site.scan({ domain: 'bakery.example' });
  expect([response.status, (await response.json()).code]).toEqual([503, 'no-dns']);
});

// None of these gets as far as a scan.
test.for([
  [['scan'], {}, 'Give a domain'],
  [['scan', 'localhost'], {}, 'Please enter a valid domain name'],
  [['scan', '--record-types', 'mx,xx', 'localhost'], {}, 'Choose from A, AAAA'],
  [['serve'], { PORT: 'eighty' }, 'The setting PORT must be a whole number from 0 to 65535.'],
])('zoneward %j is refused', ([words, settings, message]) => {
  const { status, stderr } = spawnSync(process.execPath, zoneward(...words), {
    env: { ...cleanEnvironment(), ...settings },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
