import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage, region, submitScan } from '../support/browser.ts';
import { startSite, zoneward } from '../support/site.ts';

// This is the real site with no lab beneath it. Anywhere else it would ask the real internet.
test.runIf(process.env.GROUND_RUN)('a leaking server is shown, and still is after a restart', async () => {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'zoneward-'));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().then(() => rmSync(DATA_DIR, { recursive: true })));

  async function findingsShown(open, options) {
    const site = await startSite({ DATA_DIR, DATABASE_URL: '' }, zoneward('serve'), process.env);
    try {
      const { page } = await openPage(browser, site.url, options);
      await open(page);
      return await region(page, 'Findings').innerText();
    } finally {
      await site.stop();
    }
  }

  const scanned = await findingsShown((page) => submitScan(page, 'axfr-open.test'));
  expect(scanned).toMatch(/Anyone can download the whole zone\s+leaky\.dnshost\.test/);
  // Without scripts, the page cannot scan again: what it shows was stored.
  expect(await findingsShown((page) => page.goto('/scan/axfr-open.test'), { javaScriptEnabled: false })).toBe(scanned);
});
