import { afterAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, openPage } from './browser.ts';
import { openSite } from './site.ts';

const UNLIMITED = { SCANS_PER_MINUTE: '0', TOOLS_PER_MINUTE: '0', QUOTA_ANONYMOUS: '0' };

/** A site against the lab and a browser, for one test file. A visitor's test fails on any problem in the page. */
export async function siteInBrowser(settings = {}) {
  const [browser, site] = await Promise.all([launchBrowser(), openSite({ ...UNLIMITED, ...settings })]);
  afterAll(() => Promise.all([browser.close(), site.stop()]));

  async function newVisitor(options = {}, url = site.url) {
    const { page, problems } = await openPage(browser, url, options);
    const posts = [];
    page.on('request', (request) => request.method() === 'POST' && posts.push(request.postDataJSON()));
    onTestFinished(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });
    return { page, posts };
  }
  async function pageOf(user, options) {
    const { page } = await newVisitor(options);
    const pairs = user.cookie.split('; ').map((pair) => pair.split('='));
    await page.context().addCookies(pairs.map(([name, value]) => ({ name, value, url: site.url })));
    return page;
  }

  return { site, browser, newVisitor, pageOf };
}

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
export const PHONE = { viewport: { width: 390, height: 800 } };
