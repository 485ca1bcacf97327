// `npm run release:record` adds this version's interface, a backup and saved scans to tests/released/.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import manifest from '#package.json' with { type: 'json' };
import { recordScan } from '#scanner';
import { startLab } from '#scanner/lab/lab.ts';
import { sampleWorld } from '#scanner/lab/samples.ts';
import { signUp } from '../support/accounts.ts';
import { DATABASES } from '../support/database.ts';
import { setup } from '../support/global-setup.ts';
import { currentInterface } from '../support/interface.ts';
import { DOMAIN } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';
import { cleanEnvironment, startSite, zoneward } from '../support/site.ts';
import { actingOn, join as joinTeam, newTeam } from '../support/teams.ts';

const pathOf = (ending) => join(import.meta.dirname, '../released', manifest.version + ending);
if (existsSync(pathOf('.backup'))) throw new Error(`Version ${manifest.version} is recorded, and must not change.`);

/** Calls that must succeed. `until` repeats one while the site works in the background. */
function apiOf(client) {
  async function call(method, path, body) {
    const reply = await client.call(method, `/api/v1/${path}`, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.body.error}`);
    return reply.body;
  }
  async function until(path, isReady) {
    for (let tries = 0; !isReady(await call('GET', path)); tries++) {
      if (tries === 240) throw new Error(`${path} did not become ready.`);
      await setTimeout(500);
    }
  }
  return { call, until };
}

/** What released-data.test.ts expects of every release. */
async function fillAccount(site, user) {
  const { call, until } = apiOf(user);
  await call('POST', 'keys', { name: 'CI' });
  await call('POST', 'contact', { name: 'A visitor', email: 'visitor@people.example', message: 'Hello' });
  await call('POST', 'scans', { domain: DOMAIN });
  const batch = await call('POST', 'batches', { domains: [DOMAIN, 'missing.example'] });
  await until(`batches/${batch.id}`, ({ done }) => done === 2);
  const { added } = await call('POST', 'monitors', {
    domains: [DOMAIN],
    frequency: 'weekly',
    dkimSelectors: ['selector1'],
  });
  await until('monitors', ({ monitors }) => monitors[0].lastScanAt);
  await site.changeDomain(DOMAIN, { drop: ['@ CAA'], records: '@ TXT "v=spf1 +all"' });
  await call('POST', `monitors/${added[0].id}/check`);
  await until('alerts', ({ alerts }) => alerts.length > 0);
  const finding = { domain: DOMAIN, name: DOMAIN, check: 'missing-caa-record', outcome: 'missing' };
  await call('POST', 'acceptances', { ...finding, reason: 'Later' });
  await call('PATCH', 'alerts/settings', { webhookUrl: 'https://hooks.example/a' });
}

/** What it expects from 0.4.0 on. */
async function fillTeam(site, owner) {
  const team = await newTeam(owner, 'Shop');
  await joinTeam(await signUp(site), owner, team, 'viewer');
  const { call, until } = apiOf(actingOn(team, owner));
  await call('POST', 'keys', { name: 'Dashboard', isReadOnly: true });
  await call('POST', 'monitors', { domains: ['bakery.example'], tags: ['shops'] });
  await until('monitors', ({ monitors }) => monitors[0].lastScanAt);
  await call('POST', 'inventory', { zones: [{ zone: 'parked.example', names: 'q7' }] });
  await until('monitors', ({ monitors }) => monitors.every(({ lastScanAt }) => lastScanAt));
  await call('POST', 'alerts/channels', { webhookUrl: 'https://hooks.example/b', format: 'slack', tags: ['shops'] });
  await call('POST', 'shared-links', { name: 'The auditor', profiles: ['gmail'] });
}

async function recordBackup() {
  await setup();
  const { settings, remove } = await DATABASES.PGlite();
  const site = await startSite({ ...settings, MONITOR_CONFIRM_SECONDS: '0', LAB_POLLING_SECONDS: '0.5' });
  try {
    await site.changeDomain(DOMAIN, {});
    const user = await signUp(site, { email: 'user@people.example', password: 'the password' });
    await fillAccount(site, user);
    await fillTeam(site, user);
    execFileSync(process.execPath, zoneward('backup', pathOf('.backup')), {
      env: { ...cleanEnvironment(), ...settings },
    });
  } finally {
    await site.stop().then(remove);
  }
}

async function recordScans() {
  const lab = await startLab(sampleWorld());
  const scanner = strictScanner(lab, { hasStandIns: true });
  for (const name of ['old-campaign', 'flaky', 'neglected']) {
    const { saved } = await recordScan(scanner, `${name}.example`, {});
    writeFileSync(pathOf(`-${name}.scan.json.gz`), gzipSync(saved));
  }
}

await recordBackup();
await recordScans();
writeFileSync(pathOf('.interface.txt'), `${(await currentInterface()).join('\n')}\n`);
process.exit();
