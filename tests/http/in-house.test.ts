import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { newClient, newCredentials } from '../support/accounts.ts';
import { ALL_OPERATIONS } from '../support/contract.ts';
import { DATABASES } from '../support/database.ts';
import { cleanEnvironment, LIGHT_SCANS, startSite, zoneward } from '../support/site.ts';

const database = await DATABASES.PGlite();
afterAll(database.remove);

function admin(words, input) {
  const env = { ...cleanEnvironment(), ...database.settings };
  const { status, stdout, stderr } = spawnSync(process.execPath, zoneward('admin', ...words.split(' ')), {
    env,
    input,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

async function closedSite(settings) {
  const site = await startSite({
    ...database.settings,
    ...LIGHT_SCANS,
    ALLOW_REGISTRATION: 'false',
    REQUIRE_LOGIN: 'true',
    ...settings,
  });
  onTestFinished(() => site.stop());
  return site;
}

/** Below the ports that the system hands out, or a lab might get it before the site does. */
async function freePort() {
  const port = randomInt(10_000, 30_000);
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(() => once(server.close(), 'close').then(() => port), freePort);
}

test('an operator runs a closed site', { timeout: 240_000 }, async () => {
  const email = 'ann@people.example';
  const [, password] = /Password: (\S+)/.exec(admin('create-user Ann@People.example Ann').output);

  const METRICS_PORT = await freePort();
  const site = await closedSite({ METRICS_PORT });
  expect(admin(`set-limits ${email} --scans 7 --monitors 0`).output).toBe(
    'Scans a day: 7\nBatch domains a day: 500 (default)\nMonitored domains: no limit\n',
  );
  const ann = newClient(site);
  expect(await ann.call('POST', '/api/register', { ...newCredentials(), captchaToken: 'x' })).toMatchObject({
    status: 403,
    body: { code: 'registration-closed' },
  });
  expect((await ann.call('POST', '/api/login', { email, password })).body.allowance.limit).toBe(7);
  const { body: open } = await ann.call('POST', '/api/v1/scans', { domain: 'bakery.example' });
  const { body: own } = await ann.call('POST', '/api/v1/scans', { domain: 'bakery.example', isPublic: false });

  for (const { method, path, access } of ALL_OPERATIONS.filter(({ access }) => access !== 'open')) {
    expect((await site.request(method, path.replace(/\{\w+\}/, open.id))).status, `${access} ${path}`).toBe(401);
  }
  for (const path of ['/', '/home2', '/stats', '/scan/bakery.example', '/badge/bakery.example.svg', '/sitemap.xml']) {
    expect((await site.get(path)).headers.get('location'), path).toBe(`/login?next=${encodeURIComponent(path)}`);
    expect((await ann.call('GET', path)).status, path).toBe(200);
  }
  for (const path of ['/login', '/docs', '/healthz']) expect((await site.get(path)).status, path).toBe(200);
  expect(await (await site.get('/register')).text()).toContain('Registration is closed');

  const share = async (subject) =>
    new URL((await ann.call('POST', '/api/v1/shared-links', { name: 'Bo', ...subject })).body.url).pathname;
  const [toReport, forAuditor] = [await share({ report: own.id }), await share({ profiles: ['gmail'] })];
  for (const [path, status, text] of [
    [toReport, 200, 'bakery.example'],
    [`${toReport}/compliance.csv`, 404, 'does not work'],
    [`${forAuditor}?profile=yahoo`, 200, 'Gmail bulk senders'],
    [`${forAuditor}/compliance.csv`, 200, 'Domain,Profile'],
    ['/shared/guess', 404, 'does not work'],
  ]) {
    const reply = await site.get(path);
    const headers = ['referrer-policy', 'x-robots-tag', 'cache-control'].map((name) => reply.headers.get(name));
    expect([reply.status, ...headers], path).toEqual([status, 'no-referrer', 'noindex, nofollow', 'private, no-store']);
    const body = await reply.text();
    expect(body, path).toContain(text);
    expect(body, path).not.toMatch(/Yahoo bulk|data-website-id/);
  }

  const metrics = await (await fetch(`http://127.0.0.1:${METRICS_PORT}/metrics`)).text();
  expect(metrics).toContain('zoneward_scan_seconds_count{result="graded"} 2');
  expect(metrics).toContain('zoneward_jobs_waiting{kind="mail"} 0');
  expect(metrics).not.toContain('bakery');
  expect((await ann.call('GET', '/metrics')).status).toBe(404);

  expect(admin('remove-domain https://Bakery.example/').output).toBe('Deleted 1 public report of bakery.example.\n');
  expect(admin(`reset-password ${email} --password-stdin`, 'a new password\r\n').status).toBe(0);
  expect(admin('reset-password bob@people.example')).toEqual({
    status: 2,
    output: 'No account has the address bob@people.example.\n',
  });

  expect((await site.get('/api/user', { Cookie: ann.cookie })).status).toBe(401);
  const again = newClient(site);
  expect((await again.call('POST', '/api/login', { email, password: 'a new password' })).status).toBe(200);
  expect((await again.call('GET', `/api/v1/scans/${open.id}`)).status).toBe(404);
  expect((await again.call('GET', `/api/v1/scans/${own.id}`)).status).toBe(200);
  expect((await again.call('GET', '/api/v1/recent-scans')).body.scans).toEqual([]);

  expect(admin(`disable ${email}`).status).toBe(0);
  expect((await site.get('/api/user', { Cookie: again.cookie })).status).toBe(401);
  expect((await site.get(toReport)).status).toBe(404);
});
