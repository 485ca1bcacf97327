import { expect, test } from 'vitest';
import { CHECKS } from '#scanner/checks/index.ts';
import { HOSTS } from '#scanner/lab/hosts.ts';
import { startLab } from '#scanner/lab/lab.ts';
import { signSet } from '#scanner/lab/signer.ts';
import { reportSchema } from '#scanner/report/schema.ts';
import { withFix } from './fixes.ts';
import { IS_QUICK } from './mode.ts';
import { strictScanner, WITHOUT_LOOKALIKES } from './scanner.ts';

export const DOMAIN = 'shop.example';

export async function withLab(spec, use) {
  const lab = await startLab(spec);
  try {
    return await use(lab);
  } finally {
    lab.close();
  }
}

/** Splits what a test states into the domain's differences from a healthy one, and the world round it. */
export function labSpec({
  others,
  conditions,
  traits,
  onRequest,
  domains,
  registrySigning,
  pages,
  mailServers,
  webCertificateEnds,
  outside,
  scan: _,
  scanner: __,
  ...domain
} = {}) {
  return {
    domains: { [DOMAIN]: domain, ...domains },
    others,
    conditions,
    traits,
    onRequest,
    registrySigning,
    pages,
    mailServers,
    webCertificateEnds,
    outside,
  };
}

export const scanLab = (spec = {}) =>
  withLab(labSpec(spec), async (lab) => {
    const report = await strictScanner(lab, spec.scanner).scan(DOMAIN, spec.scan);
    const { toRevisit: _, ...stored } = report;
    expect(reportSchema.parse(report)).toEqual(stored);
    return report;
  });

/** For tests of what is done with a report. A quick run does not search for look-alikes. */
export const labReport = (spec = {}) =>
  scanLab({ ...spec, scanner: { checks: IS_QUICK ? WITHOUT_LOOKALIKES : CHECKS, ...spec.scanner } });

/** The healthy domain has these notes, as most real ones do. Only their own tests list them. */
const USUAL_NOTES = ['mta-sts:absent', 'tls-rpt:absent', 'dane-tlsa:absent', 'nsec3-parameters:walkable'];

/** A finding of the check under test is its outcome; another check's is `check:outcome`. */
export const findingsOf = (report, own = '') =>
  report.issues
    .map(({ check, outcome }) => (check === own ? outcome : `${check}:${outcome}`))
    .filter((finding) => !USUAL_NOTES.includes(finding))
    .sort();

export const resultOf = (report, id) => report.checks.find((check) => check.id === id);

const textsIn = (value) => (typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [String(value)]);

const SEARCHING = ['exposure', 'threats'];
export const WITHOUT_SEARCH = CHECKS.filter(({ area }) => !SEARCHING.includes(area));

/**
 * The search for hosts and look-alikes triples the work, so only the tables of those areas include it.
 * A quick run keeps to the table's check, and the other checks whose findings the row lists.
 */
function checksFor({ id: own, area }, findings) {
  const all = SEARCHING.includes(area) ? CHECKS : WITHOUT_SEARCH;
  const isNamed = ({ id }) => id === own || findings.some((finding) => finding.startsWith(`${id}:`));
  return IS_QUICK ? all.filter(isNamed) : all;
}

/**
 * One test for each row: scans the domain, and asserts the exact findings of all checks that ran.
 * `finds` lists them, `state` is the check's state where it finds nothing, and `says` and `omits`
 * hold text that its findings, or its result, must and must not have.
 *
 * Then each computed fix is applied, and the domain scanned again: the finding must be gone, and
 * nothing new found but what `next` lists. `byHand` holds what the fix asks for in words.
 */
export function testCheck(id, rows) {
  const { outcomes, area } = CHECKS.find((check) => check.id === id);
  test('some scenario produces each outcome', () => {
    // A check that never has a finding can still pass, or be unable to tell.
    const wanted = Object.keys(outcomes).length > 0 ? Object.keys(outcomes) : ['passed', 'unknown'];
    const produced = Object.values(rows).flatMap(({ finds, state = 'passed' }) => finds ?? state);
    expect(wanted.filter((outcome) => !produced.includes(outcome))).toEqual([]);
  });

  test.concurrent.for(Object.entries(rows))('%s', async ([, row], { expect }) => {
    const { finds = [], state, says = [], omits = [], next = [], byHand, ...stated } = row;
    const checks = checksFor({ id, area }, [...finds, ...next]);
    // Other areas have no use for the handshakes.
    const spec = { ...stated, scanner: { checks, scansMailServers: area === 'mail', ...stated.scanner } };
    const report = await scanLab(spec);
    const own = report.issues.filter(({ check }) => check === id);
    const words = textsIn([own, resultOf(report, id)]);

    expect(findingsOf(report, id)).toEqual(finds.toSorted());
    expect(resultOf(report, id).state).toBe(state ?? (own.length > 0 ? 'found' : 'passed'));
    for (const text of [says].flat()) expect(words.join('\n')).toContain(text);
    for (const text of [omits].flat()) expect(words.join('\n')).not.toContain(text);
    for (const issue of own) {
      expect(issue.evidence).not.toEqual([]);
      const fixed = withFix(spec, issue.fix);
      if (!fixed) continue;
      const after = await scanLab({ ...fixed, ...byHand });
      const isSame = (other) =>
        other.check === id && other.outcome === issue.outcome && String(other.names) === String(issue.names);
      if (!next.includes(issue.outcome)) expect(after.issues.filter(isSame)).toEqual([]);
      expect(findingsOf(after, id).filter((finding) => !finds.includes(finding) || next.includes(finding))).toEqual(
        next,
      );
    }
  });
}

/** Traits under which these hosts answer SERVFAIL to each question that matches, such as `www.shop.example AAAA`. */
export function failing(pattern, labels = ['ns1', 'ns2']) {
  const twist = (reply, { query: { question } }) => [
    pattern.test(`${question?.name} ${question?.type}`)
      ? { ...reply, rcode: 'SERVFAIL', answer: [], authority: [] }
      : reply,
  ];
  return Object.fromEntries(labels.map((label) => [label, { twist }]));
}

export const spf = (terms) => `@ TXT "v=spf1 ${terms}"`;
export const dmarc = (tags) => `_dmarc TXT "v=DMARC1; ${tags}"`;

/** Zone text for an SPF record among many verification records. */
export const manyTxt = (count) =>
  [
    '@ TXT "v=spf1 mx -all"',
    ...Array.from({ length: count }, (_, index) => `@ TXT "${index}=${'x'.repeat(100)}"`),
  ].join('\n');

/** Zone text for so many mail servers, all at the usual address. */
export const manyMx = (count) =>
  Array.from({ length: count }, (_, index) => `@ MX 10 m${index}\nm${index} A 192.0.2.25`).join('\n');

/** Zone text that delegates a name to so many servers, all at the address of `ns3`. Their names sort before most. */
export const manyNs = (name, count) =>
  Array.from({ length: count }, (_, index) => `${name} NS a${index}\na${index} A ${HOSTS.ns3.v4}`).join('\n');

/** A domain that takes no mail, and so lists no server in SPF and no report address of its own. */
export const NULL_MX = `@ MX 0 .\n${dmarc('p=reject')}\n${spf('-all')}`;

/** The records of a test's own making, as the lab's signed domain would send them. */
export const withSignature = (set) => [...set, ...signSet('shop.example', set)];
