import { afterAll, describe, expect, test } from 'vitest';
import { CHECKS } from '#scanner/checks/index.ts';
import { TOOL_PAGES } from '#scanner/tools/catalogue.ts';
import { PAGES } from '../guides/pages.ts';
import { crawl, idsIn } from '../support/crawl.ts';
import { BAKED, LIGHT_SCANS, openSite } from '../support/site.ts';

const site = await openSite({ ...BAKED, ...LIGHT_SCANS });
afterAll(site.stop);

await site.scan({ domain: 'neglected.example' });
const { found, links } = await crawl(site, ['/', '/home2', '/scan/neglected.example']);
const pages = [...found].filter(([, { html, status }]) => html && status === 200);
const htmlOf = (path) => found.get(path).html;
const metaOf = (html, name) => new RegExp(`<meta (?:name|property)="${name}" content="([^"]*)"`).exec(html)?.[1];

test('no link is broken, and every anchor exists', () => {
  const broken = links.filter(({ path, anchor }) => {
    const { status, html, headers } = found.get(path);
    return (
      (status !== 200 && !headers.get('location')?.startsWith('/login?')) ||
      (anchor && anchor !== 'top' && !idsIn(html).includes(anchor))
    );
  });
  expect(broken.map(({ from, path, anchor }) => `${from} → ${path}#${anchor}`)).toEqual([]);
});

test('links lead to every guide, topic and tool', () => {
  const wanted = [...PAGES.map(({ id }) => `/docs/${id}`), ...TOOL_PAGES.map(({ id }) => `/tools/${id}`)];
  expect(wanted.filter((path) => !found.has(path))).toEqual([]);
});

test('each outcome has its anchor in its guide, and no page has an id twice', () => {
  for (const { id, outcomes } of CHECKS) {
    expect(idsIn(htmlOf(`/docs/${id}`)), id).toEqual(expect.arrayContaining(Object.keys(outcomes)));
  }
  for (const [path, { html }] of pages) {
    expect(
      idsIn(html).filter((id, index, all) => all.indexOf(id) !== index),
      path,
    ).toEqual([]);
  }
});

test('pages that may be indexed have their own title, description and canonical link', () => {
  const indexed = pages.filter(([, { html }]) => metaOf(html, 'robots') === 'index,follow');
  const texts = indexed.flatMap(([, { html }]) => [/<title>(.*?)</.exec(html)[1], metaOf(html, 'description')]);
  expect(indexed.length).toBeGreaterThan(PAGES.length);
  expect(texts.filter((text, index) => !text || texts.indexOf(text) !== index)).toEqual([]);
  for (const [path, { html }] of indexed) expect(html).toContain(`rel="canonical" href="${BAKED.SITE_URL}${path}"`);
});

test('only the home page has share tags', async () => {
  expect(pages.flatMap(([path, { html }]) => (metaOf(html, 'og:title') ? path : []))).toEqual(['/']);
  const image = new URL(metaOf(htmlOf('/'), 'og:image'));
  expect([image.origin, (await site.get(image.pathname)).headers.get('content-type')]).toEqual([
    BAKED.SITE_URL,
    'image/png',
  ]);
});

test('a guide has structured data', () => {
  const blocks = htmlOf('/docs/spf-policy').matchAll(/application\/ld\+json">(.*?)<\/script>/g);
  expect([...blocks].map(([, json]) => JSON.parse(json))).toMatchObject([
    { '@type': 'TechArticle', url: `${BAKED.SITE_URL}/docs/spf-policy` },
    { '@type': 'BreadcrumbList', itemListElement: [{ name: 'Docs' }, { name: 'Mail' }, { position: 3 }] },
  ]);
});

test('baked settings show as text, and what is unset is left out', () => {
  expect(htmlOf('/terms')).toContain('operated by Example &amp; Sons &lt;Ltd&gt;');
  expect(htmlOf('/support')).toContain(BAKED.SOURCE_URL);
  expect(htmlOf('/support')).not.toContain('running costs');
});

test('the sitemap lists pages that exist and may be indexed, and robots.txt names it', async () => {
  const xml = await (await site.get('/sitemap.xml')).text();
  const paths = [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url.replace(BAKED.SITE_URL, ''));
  const indexed = pages.flatMap(([path, { html }]) => (metaOf(html, 'robots') === 'index,follow' ? path : []));
  expect(paths.sort()).toEqual(indexed.filter((path) => path !== '/home2').sort());
  expect(await (await site.get('/robots.txt')).text()).toContain(`Sitemap: ${BAKED.SITE_URL}/sitemap.xml`);
});

test('the feed links to the release', async () => {
  expect(await (await site.get('/changelog.xml')).text()).toContain(`<link>${BAKED.SITE_URL}/changelog#0.3.0</link>`);
  expect(idsIn(htmlOf('/changelog'))).toContain('0.3.0');
});

describe('headers', () => {
  const asset = [...found.keys()].find((path) => /^\/_astro\/.*\.css$/.test(path));

  test.for(['/', '/about', '/docs/spf-policy', '/nowhere', '/docs/nowhere', '/api/v1/dns-stats', '/logo.svg', asset])(
    '%s is guarded',
    async (path) => {
      const { headers } = await site.get(path);
      const policy = headers.get('content-security-policy');
      expect(policy).toMatch(/default-src 'self'.*frame-ancestors 'none'.*script-src 'self'/);
      expect(policy).not.toMatch(/'unsafe-/);
      expect(Object.fromEntries(headers)).toMatchObject({
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'same-origin',
        'strict-transport-security': expect.stringContaining('max-age'),
      });
    },
  );

  test.for(['/', '/docs', asset])('%s is compressed', async (path) => {
    expect((await site.get(path, { 'Accept-Encoding': 'br' })).headers.get('content-encoding')).toBe('br');
  });

  test('only hashed assets are cached for long', () => {
    expect(found.get(asset).headers.get('cache-control')).toBe('public, max-age=31536000, immutable');
    expect(found.get('/about').headers.get('cache-control')).toBe('public, max-age=0');
  });
});

test.for(['/nowhere', '/docs/nowhere', '/tools/nowhere', '/docs/spf-policy/more'])('%s is a real 404', async (path) => {
  const response = await site.get(path);
  expect([response.status, await response.text()]).toEqual([404, expect.stringContaining('Page Not Found')]);
});

test('the old address of the transfer test redirects, with its input', async () => {
  const { status, headers } = await site.get('/tools/zone-transfer-test?domain=a.example');
  expect([status, headers.get('location')]).toEqual([301, '/tools/dns-zone-transfer-test?domain=a.example']);
});
