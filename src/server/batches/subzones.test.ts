import { expect, onTestFinished, test } from 'vitest';
import { startLab } from '#scanner/lab/lab.ts';
import { newSpace } from '#tests/support/app.ts';
import { DATABASES, openEmpty } from '#tests/support/database.ts';
import { eventually } from '#tests/support/eventually.ts';
import { DOMAIN } from '#tests/support/lab.ts';
import { scanningIn } from '#tests/support/scanner.ts';
import { createApp } from '../app.ts';
import { parseSettings } from '../config/settings.ts';
import { domainsIn } from './domain-lists.ts';

const CHILD = `blog.${DOMAIN}`;

test('a subzone is scanned in a batch and watched, privately', { timeout: 60_000 }, async () => {
  const lab = await startLab({ domains: { [DOMAIN]: {}, [CHILD]: { parent: DOMAIN } } });
  const database = await openEmpty(DATABASES.PGlite);
  const app = await createApp(parseSettings({ LOG_LEVEL: 'error' }), {
    database,
    ...scanningIn(lab),
    pollingSeconds: 0.5,
  });
  onTestFinished(() => app.close().then(() => lab.close()));
  await app.jobs.work(['monitor', 'batch']);
  const space = await newSpace(app);

  expect(() => domainsIn([CHILD])).toThrow('Only apex domains');
  const { id } = await app.batches.start(space, domainsIn([CHILD, `mail.${DOMAIN}`], true));
  await app.monitors.add(space, [{ domain: CHILD, frequency: 'daily', dkimSelectors: [], hosts: [] }]);

  await eventually(async () => (await app.batches.get(space, id)).items).toMatchObject([
    { state: 'graded' },
    { state: 'failed', error: expect.stringContaining(`in the zone ${DOMAIN}`) },
  ]);
  const history = async () => (await app.reports.history(space, { domain: CHILD, page: 1 })).scans;
  await eventually(async () => (await history()).map(({ source, isPublic }) => `${source} ${isPublic}`).sort()).toEqual(
    ['batch false', 'monitor false'],
  );
});
