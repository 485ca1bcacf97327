import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

export function launchBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  // The shell has no windows or toolbars to draw, so it costs far less.
  const onPath = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Browser tests need Chromium on the PATH, or its path in CHROMIUM.');
  const offline = ['--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1', '--disable-background-networking'];
  return chromium.launch({ executablePath, args: offline });
}

/** A new visitor's page. `problems` collects script errors, policy violations, dialogs and requests to other sites. */
export async function openPage(browser, baseURL, options = {}) {
  const page = await (await browser.newContext({ baseURL, ...options })).newPage();
  // It only stops a hung step. A site that starts on a busy machine can need more than the default of 30 s.
  page.setDefaultTimeout(90_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => new URL(request.url()).origin === baseURL || problems.push(request.url()));
  page.on('dialog', (dialog) => problems.push(dialog.message()) && dialog.dismiss());
  page.on('console', (message) => {
    // Chromium also logs every reply of 400 or more, which some journeys expect.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      problems.push(message.text());
  });
  return { page, problems };
}

/** Goes to a page, and waits until the islands that load by themselves work, and all is laid out. */
export async function visit(page, path) {
  await page.goto(path);
  await page.locator('astro-island[ssr]:is([client=load], [client=idle])').first().waitFor({ state: 'detached' });
  await page.locator('.gradual:not([data-laid-out])').waitFor({ state: 'detached' });
}

export async function submitScan(page, input, visibility = 'Public') {
  await visit(page, '/');
  await page.getByLabel('Visibility').selectOption(visibility);
  await page.getByRole('textbox', { name: 'Domain' }).fill(input);
  await page.keyboard.press('Enter');
}

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export async function overflowOn(page) {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return excess > 0 ? [`${excess} px too wide`] : [];
}

/** Accessibility violations, and a page wider than its window. */
export async function faultsOn(page) {
  await page.evaluate(() =>
    document.getAnimations().forEach((each) => void (each.effect.getTiming().iterations === 1 && each.finish())),
  );
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  const violations = await page.evaluate(async () => {
    // Base UI's guards round an open menu pass the focus on at once.
    const found = await window.axe.run({ exclude: '[data-base-ui-focus-guard]' }, { resultTypes: ['violations'] });
    return found.violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`);
  });
  return [...violations, ...(await overflowOn(page))];
}

/** Presses Tab until the element has the focus, and then the key. */
export async function tabTo(page, element, key) {
  await element.waitFor();
  for (let presses = 0; !(await element.evaluate((each) => each === document.activeElement)); presses++) {
    if (presses === 80) throw new Error(`The keyboard does not reach ${element}.`);
    await page.keyboard.press('Tab');
  }
  if (key) await page.keyboard.press(key);
}

const awake = (part) =>
  ('goto' in part ? part : part.page())
    .locator('astro-island[ssr][client=load]')
    .first()
    .waitFor({ state: 'detached' });

/** Presses a button, once its island works. */
export async function press(page, name) {
  const button = page.getByRole('button', { name, exact: true });
  await button.waitFor();
  await awake(page);
  await button.click();
}

/** Fills the fields with these labels, in a page or a part of one. */
export async function fill(part, values) {
  for (const [label, value] of Object.entries(values)) await part.getByLabel(label, { exact: true }).fill(value);
}

/** Controls too small for a finger, and tables with a column off the screen. A link in a sentence may be small. */
export const phoneFaultsOn = (page) =>
  page.evaluate(() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const small = shown('a, button, summary, select, textarea, input:not([type=checkbox], [type=file])').filter(
      (each) => {
        const { width, height } = each.getBoundingClientRect();
        const isInText = each.matches('a') && getComputedStyle(each).display === 'inline';
        return !isInText && !each.matches('[href="#main"]') && Math.min(width, height) < 43.5;
      },
    );
    const wide = shown('table').filter((table) => table.scrollWidth > table.parentElement.clientWidth + 1);
    return [
      ...new Set(small.map((each) => `under 44 px: ${each.cloneNode().outerHTML}`)),
      ...wide.map((table) => `a column is hidden: ${table.rows[0].textContent}`),
    ];
  });

/** Controls under 44 px, and table cells that are out of sight. */
export const hardToUseOnPhone = (page) =>
  page.evaluate(() => {
    const where = (selector, isHard) =>
      [...document.querySelectorAll(`main :is(${selector})`)]
        .filter((each) => each.checkVisibility() && isHard(each.getBoundingClientRect()))
        .map(({ outerHTML }) => outerHTML.slice(0, 120));
    return [
      ...where('button, .button, .field, .chip, summary, nav a, th a, label:has(input)', ({ height }) => height < 44),
      ...where('tbody td', ({ right }) => right > innerWidth),
    ];
  });
