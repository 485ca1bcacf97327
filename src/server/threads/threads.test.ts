import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS, toPortable } from '#scanner';
import { startLab } from '#scanner/lab/lab.ts';
import { openEmpty } from '#tests/support/database.ts';
import { DOMAIN, dmarc } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { createApp } from '../app.ts';
import { domainsIn, domainsInUpload } from '../batches/domain-lists.ts';
import { parseSettings } from '../config/settings.ts';
import { createLog } from '../operations/log.ts';
import { Pool } from './pool.ts';

const lab = await startLab({
  domains: {
    [DOMAIN]: { records: dmarc('p=reject; rua=mailto:reports@mailer.example') },
    'slow.example': { servers: ['ns1', 'dead'] },
  },
});
const app = await createApp(parseSettings({ LOG_LEVEL: 'silent' }), {
  database: await openEmpty(),
  network: lab.network,
});
afterAll(() => app.close().then(lab.close));

const TOP = `$ORIGIN ${DOMAIN}.\n$TTL 1h\n@ SOA ns1.host.example. hostmaster 1 4h 1h 2w 1h\n@ NS ns1.host.example.\n`;
const zone = (records) => ({ file: `${TOP}${records}\n`, offline: 'true' });
const SMALL = zone('www A 10.0.0.1');
const LARGE = zone('$GENERATE 1-99990 h$ A 11.0.0.1');
const verdictsOf = ({ checks, issues }) => [checks.map(({ state }) => state), issues.map(({ outcome }) => outcome)];

describe('the scan thread', () => {
  test('gives the verdicts of a scanner in this thread, with progress to the end', async () => {
    const heard = [];
    const report = await app.scanThread.scan(DOMAIN, { onProgress: (progress) => heard.push(progress) });
    expect(verdictsOf(report)).toEqual(verdictsOf(await strictScanner(lab).scan(DOMAIN)));
    expect(heard.at(-1).areas.filter(({ done, total }) => done < total)).toEqual([]);
  });

  test('passes on a task’s own error, and the reason for a stop', async () => {
    await expect(app.scanThread.scan('no domain')).rejects.toBeInstanceOf(TypeError);
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort('left') };
    await expect(app.scanThread.scan('slow.example', options)).rejects.toBe('left');
  });

  test('lets a tool ask the site’s database', async () => {
    const domainsSharing = async ([address]) => [{ domain: 'sister.example', address }];
    const result = await app.scanThread.runTool('dmarc-sharing-detector', { domain: DOMAIN }, { domainsSharing });
    expect(JSON.stringify(result.blocks)).toContain('sister.example');
  });

  test('when it is killed, its scan fails clearly and is not charged, and the next one works', async () => {
    const allowance = app.allowances.ofAddress('192.0.2.1');
    const scan = async (domain, onProgress) =>
      (await app.scans.admit({ domain, audience: { isPublic: true }, allowance })).follow(
        onProgress,
        new AbortController().signal,
      );
    const kill = ({ areas }) => {
      if (areas?.some(({ done }) => done > 0)) void app.scanThread.kill();
    };
    await expect(scan('slow.example', kill)).rejects.toMatchObject({ status: 503, code: 'interrupted' });
    expect(await allowance.usage()).toMatchObject({ used: 0 });
    expect(await scan(DOMAIN, () => {})).toMatchObject({ status: 'success' });
    expect(await allowance.usage()).toMatchObject({ used: 1 });
  });

  test('is never started without the lab’s routes', () => {
    expect(() => toPortable({ ...lab.network, route: () => undefined })).toThrow('has a table');
  });
});

describe('the pool', () => {
  const parsed = (bytes) => new Response(bytes).json();
  const audit = async (body, visitor) =>
    (await app.tools.admit('zone-file-viewer', body, undefined, visitor))().then(parsed);

  function poolWith(megabytes, taskMs) {
    const pool = new Pool({ network: toPortable(lab.network), megabytes, log: createLog('silent') }, taskMs);
    onTestFinished(() => pool.close());
    return (body) => pool.run('runToolOnFile', { id: 'zone-file-viewer', body, notices: [] });
  }

  test('refuses a file that cannot be read before the run begins', async () => {
    await expect(app.tools.admit('zone-file-viewer', zone('www A nonsense'))).rejects.toMatchObject({
      status: 400,
      details: { field: 'file' },
    });
  });

  test('one visitor cannot fill its queue', async () => {
    const auditFor = (visitor) => audit(SMALL, visitor);
    const results = await Promise.allSettled(['greedy', 'greedy', 'greedy', 'other'].map(auditFor));
    expect(results.map(({ value, reason }) => value?.status ?? reason.code)).toEqual([
      'success',
      'success',
      'busy',
      'success',
    ]);
    expect((await auditFor('greedy')).status).toBe('success');
  });

  test('reads a long list of domains', async () => {
    const list = Array.from({ length: 300 }, (_, index) => `client${index}.com`);
    expect(await domainsInUpload(app.pool, list)).toEqual(domainsIn(list));
  });

  test('a killed thread fails its one request clearly, and is replaced', async () => {
    const run = await app.tools.admit('zone-file-viewer', zone('$GENERATE 1-20000 h$ A 11.0.0.1'));
    void app.pool.kill();
    await expect(run()).rejects.toMatchObject({ status: 503, code: 'interrupted' });
    expect((await audit(SMALL)).summary).toContain('holds 3 records');
  });

  test('a file that takes too much memory fails alone', async () => {
    const run = poolWith(64);
    const [large, small] = await Promise.allSettled([run(LARGE), run(SMALL)]);
    expect(large.reason).toMatchObject({ status: 413, message: expect.stringContaining('more memory') });
    expect((await parsed(small.value.json)).status).toBe('success');
  });

  test('a file that takes too long is stopped, and a full queue refuses at once', async () => {
    const run = poolWith(512, 1);
    const tasks = Array.from({ length: 9 }, () => run(LARGE).catch((error) => error));
    expect(await tasks[8]).toMatchObject({ code: 'busy' });
    expect(await tasks[0]).toMatchObject({ status: 413, message: expect.stringContaining('more time') });
  });

  test('a reply is bounded, and says what it leaves out', async () => {
    const result = await audit(zone(`$GENERATE 1-4000 h$.${`${'x'.repeat(60)}.`.repeat(2)}a TXT "${'y'.repeat(200)}"`));
    expect(JSON.stringify(result).length).toBeLessThan(1.2 * LIMITS.blockCharacters);
    expect(result.notices.at(-1)).toContain('too long to show here');
    expect(result.blocks.find(({ kind }) => kind === 'table').note).toMatch(/^Only the first/);
  });
});
