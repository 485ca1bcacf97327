import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { faultsOn, overflowOn, phoneFaultsOn, visit } from '../support/browser.ts';
import { crawl } from '../support/crawl.ts';
import { eventually } from '../support/eventually.ts';
import { siteInBrowser } from '../support/visitors.ts';

const { site, newVisitor } = await siteInBrowser();
for (const name of ['neglected', 'broken-chain', 'newsletter']) await site.scan({ domain: `${name}.example` });
const UNLINKED = [
  '/home2',
  '/nowhere',
  '/registration-success',
  '/verify-email',
  '/resend-verification',
  '/reset-password',
  '/confirm-subscription',
  '/unsubscribe',
  '/newsletter',
  '/compare',
  '/scan/blog.bakery.example',
  '/scan/neglected.example',
  '/scan/broken-chain.example',
];
const { found } = await crawl(site, ['/', ...UNLINKED]);
/** One report's profiles stand for the others. */
const isRepeat = (path) =>
  path.startsWith('/compliance?') && path !== found.keys().find((each) => each.startsWith('/compliance?'));
const paths = [...found].flatMap(([path, { html }]) => (html && !isRepeat(path) ? path : []));
/** They share one template, and these hold every kind of part. */
const SAMPLE_ARTICLES = ['/docs/spf-policy', '/docs/how-the-score-works', '/tools/zone-file-viewer'];
const FOR_FINGERS = /^\/($|docs|tools|stats|api|use-cases|privacy-policy)/;
const sample = paths.filter((path) => !/^\/(docs|tools)\//.test(path) || SAMPLE_ARTICLES.includes(path));

test.for([
  ['dark', 390, paths],
  ['light', 1280, sample],
])('no axe violation, error or sideways scroll: %s, %i px', { timeout: 600_000 }, async ([colorScheme, width, all]) => {
  await eventually(async () => (await (await site.get('/api/v1/dns-stats')).json()).threat_summary.total_domains).toBe(
    3,
  );
  const { page } = await newVisitor({ colorScheme, viewport: { width, height: 800 } });
  const faults = [];
  for (const path of all) {
    await visit(page, path);
    if (['/', '/home2'].includes(path)) await page.getByRole('link', { name: 'newsletter.example' }).nth(1).waitFor();
    // Axe is the slow part. Guides differ only in their text, while each tool has a form of its own.
    const look = sample.includes(path) || path.startsWith('/tools/') ? faultsOn : overflowOn;
    const onPhone = width === 390 && FOR_FINGERS.test(path) ? await phoneFaultsOn(page) : [];
    faults.push(...[...(await look(page)), ...onPhone].map((fault) => `${path}: ${fault}`));
  }
  expect(faults).toEqual([]);
});

test('axe notices a fault', async () => {
  const { page } = await newVisitor();
  await visit(page, '/about');
  await page.locator('main').evaluate((main) => main.append(document.createElement('button')));
  expect(await faultsOn(page)).toContain('button-name <button></button>');
});

test.for([
  ['/about', 20],
  ['/docs', 20],
  ['/docs/spf-policy', 20],
  ['/tools', 20],
  ['/tools/dns-record-lookup', 20],
  ['/', 120],
])('%s loads at most %i KB of compressed script', async ([path, kilobytes]) => {
  const { page } = await newVisitor();
  await visit(page, path);
  await page.waitForLoadState('networkidle');
  const { inline, fetched } = await page.evaluate(() => ({
    inline: [...document.querySelectorAll('script:not([src], [type$=json])')].map(({ text }) => text).join(''),
    fetched: performance
      .getEntriesByType('resource')
      .reduce((sum, { name, encodedBodySize }) => sum + (name.endsWith('.js') ? encodedBodySize : 0), 0),
  }));
  expect(fetched).toBeGreaterThan(0);
  expect(fetched + gzipSync(inline).length).toBeLessThanOrEqual(kilobytes * 1000);
});
