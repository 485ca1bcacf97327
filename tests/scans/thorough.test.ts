// Whole scans against slow certificate logs. The lab's sockets are real, and the clock is fake.
import { afterEach, expect, test, vi } from 'vitest';
import { LIMITS, recordScan, replayScan, unansweredServices } from '#scanner';
import { CHECKS } from '#scanner/checks/index.ts';
import { DOMAIN, findingsOf, labSpec, scanLab, withLab } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';

afterEach(() => vi.useRealTimers());

const DANGLING = 'cname-to-expired-domain:unregistered';
const OLD = `spring-sale.${DOMAIN}`;
const checks = CHECKS.filter(({ id }) => /^(cname-|subdomain-takeover)/.test(id));
const hostsOf = (count, label = 'h') => Array.from({ length: count }, (_, index) => `${label}${index}.${DOMAIN}`);
const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const statesIn = ({ coverage }) => coverage.certificateLogs.map(({ state }) => state);
const isSpotter = (url) => url.host === 'api.certspotter.com';

/** The clock moves only in small steps between turns of the event loop, so no reply on loopback is ever late. */
function onFakeClock({ intercept, certified = [OLD] }, run) {
  const spec = { dnssec: false, records: 'spring-sale CNAME shop.lapsed.example.', outside: { certified, intercept } };
  return withLab(labSpec(spec), async (lab) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'] });
    let isRunning = true;
    const running = run(strictScanner(lab, { checks })).finally(() => (isRunning = false));
    while (isRunning) await vi.advanceTimersByTimeAsync(5);
    return running;
  });
}

const slowCrtSh = (ms) => (url) => (isSpotter(url) ? { status: 403 } : url.host === 'crt.sh' ? delay(ms) : undefined);

test('a quick scan leaves a slow log behind, and says so', async () => {
  const report = await onFakeClock({ intercept: slowCrtSh(90_000) }, (scanner) => scanner.scan(DOMAIN));
  expect([findingsOf(report), report.grade.provisional, report.thorough]).toEqual([[], false, undefined]);
  expect(unansweredServices(report)).toEqual(['crt.sh', 'Cert Spotter']);
  expect(report.coverage).toMatchObject({
    silentSources: ['certificate'],
    summary: expect.stringContaining('crt.sh did not answer in time.'),
  });
});

test('a thorough scan waits for it, still has its own time, and replays', async () => {
  const { report, saved } = await onFakeClock({ intercept: slowCrtSh(110_000) }, (scanner) =>
    recordScan(scanner, DOMAIN, { thorough: true }),
  );
  expect(report).toMatchObject({ thorough: true, notices: [], grade: { provisional: false } });
  expect([findingsOf(report), statesIn(report)]).toEqual([[DANGLING], ['complete', 'no-answer']]);
  vi.useRealTimers();
  expect(await replayScan(saved, { checks })).toEqual(report);
});

test('a thorough scan gives up on a silent log, with a final grade', async () => {
  const intercept = (url) => (url.host === 'crt.sh' ? 'silent' : undefined);
  const report = await onFakeClock({ intercept }, (scanner) => scanner.scan(DOMAIN, { thorough: true }));
  expect(report).toMatchObject({ notices: [], grade: { provisional: false } });
  expect([findingsOf(report), statesIn(report)]).toEqual([[DANGLING], ['no-answer', 'complete']]);
});

test('a first page counts when the second is late, and an empty answer does not win, also in a replay', async () => {
  const intercept = (url) => (url.host === 'crt.sh' ? '[]' : url.searchParams.has('after') ? 'silent' : undefined);
  const { report, saved } = await onFakeClock({ intercept, certified: [OLD, ...hostsOf(120)] }, (scanner) =>
    recordScan(scanner, DOMAIN),
  );
  expect([findingsOf(report), statesIn(report)]).toEqual([[DANGLING], ['no-answer', 'partial']]);
  vi.useRealTimers();
  expect(await replayScan(saved, { checks })).toEqual(report);
});

test('the names of both services are merged', async () => {
  const intercept = (url) => (url.host === 'crt.sh' ? JSON.stringify([{ name_value: `h0.${DOMAIN}` }]) : undefined);
  const records = 'h0 A 192.0.2.80\nspring-sale A 192.0.2.80';
  const report = await scanLab({
    dnssec: false,
    records,
    outside: { certified: [OLD], intercept },
    scanner: { checks },
  });
  expect([report.coverage.sources.certificate, report.coverage.gaps]).toEqual([2, []]);
});

test('a thorough scan has room for all the names that it may be given', async () => {
  const [certified, rememberedHosts] = [hostsOf(LIMITS.wideLoggedHosts), hostsOf(LIMITS.rememberedHosts, 'r')];
  const records = [...certified, ...rememberedHosts].map((name) => `${name}. A 192.0.2.80`).join('\n');
  const scanner = { checks, outsideServices: ['crtsh'] };
  const report = await scanLab({
    dnssec: false,
    records,
    outside: { certified },
    scanner,
    scan: { thorough: true, rememberedHosts },
  });
  expect(report.grade.provisional).toBe(false);
  expect(report.coverage.sources).toMatchObject({ certificate: certified.length, remembered: rememberedHosts.length });
});
