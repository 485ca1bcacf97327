import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SETTING_NAMES } from '#src/server/config/settings.ts';
import { assertDocumented } from './contract.ts';
import { NODE_FLAGS } from './node-flags.ts';

const ROOT = join(import.meta.dirname, '../..');
/** Benchmarks start sites too, and must measure them as they run in production. */
const FLAGS = process.env.VITEST ? NODE_FLAGS : [];
const LAB_SITE = [...FLAGS, join(ROOT, 'tests/support/lab-site.ts')];
/** `npm run scan` has an entry of its own, which starts sooner. */
const entryFor = (word) => (word === 'scan' ? 'scripts/scan.ts' : 'src/cli/main.ts');
export const zoneward = (...words) => [...FLAGS, join(ROOT, entryFor(words[0])), ...words];

export const TEST_BUILD = { ZONEWARD_BUILD_FOLDER: join(ROOT, '.cache/test-site') };

/** What the static pages under test are built with. */
export const BAKED = {
  SITE_URL: 'https://dns.example.com',
  OPERATOR_NAME: 'Example & Sons <Ltd>',
  SOURCE_URL: 'https://code.example.com/zoneward',
  SOCIAL_LINKS: 'https://social.example/@zoneward',
};

/** For a site whose tests are not about scanning: no scan thread, and no search for look-alikes. */
export const LIGHT_SCANS = { LAB_LIGHT_SCANS: '1' };

/** A developer's own settings must not reach a test. */
export const cleanEnvironment = () => ({
  ...process.env,
  ...Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])),
});

function launch(command, environment) {
  const child = spawn(process.execPath, command, {
    cwd: tmpdir(),
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    env: environment,
  });
  const running = { child, closed: once(child, 'close'), output: '' };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      running.output += chunk;
      child.emit('output');
    });
  }
  return running;
}

/** Gives the match once the process has printed it. Rejects with its output if it ends first. */
async function printed(running, pattern) {
  const ended = running.closed.then(([code]) => Promise.reject(new Error(`exit ${code}: ${running.output}`)));
  do await Promise.race([once(running.child, 'output'), ended]);
  while (!pattern.test(running.output));
  return pattern.exec(running.output);
}

async function clientOf(running) {
  const { child } = running;
  const [, url] = await printed(running, / is (?:at (http:\S+)|running)\n/);
  /** Every reply of the API is held to the OpenAPI document. A body that is text or bytes is sent as it is. */
  async function request(method, path, body = undefined, headers = {}, signal = undefined) {
    const response = await fetch(url + path, {
      method,
      headers: { ...(body !== undefined && { 'Content-Type': 'application/json' }), ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
      redirect: 'manual',
      signal,
    });
    await assertDocumented(method, response);
    return response;
  }
  const post = (...rest) => request('POST', ...rest);
  return {
    url,
    output: () => running.output,
    request,
    get: (path, headers = {}) => request('GET', path, undefined, headers),
    post,
    scan: (...rest) => post('/api/v1/scans', ...rest),
    /** As its owner would, in the site's lab. */
    async changeDomain(domain, spec) {
      child.send(['change', { [domain]: spec }]);
      await once(child, 'message');
    },
  };
}

/** Starts a process that serves the site on a free loopback port. Rejects with its output if it ends first. */
export async function startSite(settings, command = LAB_SITE, environment = cleanEnvironment()) {
  const running = launch(command, { ...environment, ...TEST_BUILD, PORT: '0', ...settings });
  return {
    ...(await clientOf(running)),
    async stop(signal = 'SIGTERM') {
      running.child.kill(signal);
      return (await running.closed)[0];
    },
  };
}

export const startWorker = (settings) => startSite(settings, [...LAB_SITE, 'worker']);

/** They end with this process. */
const idle = [];

/**
 * A new site and lab, in a process that may have served others: loading and compiling is most of a start's cost.
 * Unless the settings name a database, it has an empty PGlite.
 */
export async function openSite(settings) {
  const running = idle.pop() ?? launch([...LAB_SITE, 'on-order'], { ...cleanEnvironment(), ...TEST_BUILD, PORT: '0' });
  running.output = '';
  running.child.send(['open', settings]);
  return {
    ...(await clientOf(running)),
    /** Gives all that the site has printed. */
    async stop() {
      running.child.send(['close']);
      await printed(running, / is closed\n/);
      idle.push(running);
      return running.output;
    },
  };
}
