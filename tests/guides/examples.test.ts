// Publishes each example in the lab, as a change to a healthy example.com, and runs the page's check on it.
import { describe, test } from 'vitest';
import { CHECKS } from '#scanner/checks/index.ts';
import { isWithin } from '#scanner/dns/name.ts';
import { printRecord } from '#scanner/dns/rdata.ts';
import { registrableDomain } from '#scanner/input/domain.ts';
import { parseZoneFile } from '#scanner/zones/readers/zone-file.ts';
import { withLab } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';
import { PAGES } from './pages.ts';

const DOMAIN = 'example.com';
const listIn = (text = '') => text.split(/\s*,\s*/).filter(Boolean);
const textOf = (records) => records.map(printRecord).join('\n');

/** Records outside the domain go to the zones of other parties. `given` holds those that the page does not show. */
function worldOf({ fences, given = '', drop }) {
  const codeIn = (wanted) => fences.flatMap(({ language, code }) => (language === wanted ? code : []));
  const records = parseZoneFile(
    ['$TTL 1h', ...codeIn('dns'), ...codeIn('records'), ...given.split(/\s*\|\s*/)].join('\n'),
    DOMAIN,
  );
  const byZone = Map.groupBy(records, ({ name }) =>
    isWithin(name, DOMAIN) ? DOMAIN : registrableDomain(name, 'icann'),
  );
  const { [DOMAIN]: own = '', ...others } = Object.fromEntries([...byZone].map(([zone, each]) => [zone, textOf(each)]));
  return { domains: { [DOMAIN]: { records: own, drop: listIn(drop), stsPolicy: codeIn('mta-sts')[0] } }, others };
}

describe.for(PAGES.filter(({ examples }) => examples.length > 0))('$id', ({ id, examples }) => {
  test.concurrent.for(examples)('example %$, shown as $kind', async (example, { expect }) => {
    const checks = listIn(example.check ?? id).map((wanted) => CHECKS.find((check) => check.id === wanted));
    const file = ['$TTL 1h', ...example.fences.map(({ code }) => code)].join('\n');
    const report = checks.some(({ needs }) => needs.zoneFile)
      ? await strictScanner({}, { checks }).audit(file, { origin: DOMAIN, offline: true })
      : await withLab(worldOf(example), (lab) => strictScanner(lab, { checks }).scan(DOMAIN));

    expect(example.fences).not.toEqual([]);
    expect([...new Set(report.issues.map(({ outcome }) => outcome))].sort()).toEqual(listIn(example.finds).sort());
    expect(report.checks.filter(({ state }) => state === 'unknown')).toEqual([]);
    if (example.kind === 'right') expect(report.issues.filter(({ type }) => type !== 'info')).toEqual([]);
    else expect([['wrong', 'step'].includes(example.kind), report.issues.length > 0]).toEqual([true, true]);
  });
});
