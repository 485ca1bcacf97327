import { expect, test } from 'vitest';
import { parseDomain, readDomainList, recordScan, replayScan } from '#scanner';
import { inSubzoneWords } from '#scanner/checks/in-subzone.ts';
import { CHECKS } from '#scanner/checks/index.ts';
import { reportSchema } from '#scanner/report/schema.ts';
import { runScan } from '#src/cli/commands/scan/scan.ts';
import { DOMAIN, dmarc, findingsOf, labSpec, resultOf, withLab } from '../support/lab.ts';
import { strictScanner } from '../support/scanner.ts';
import { capture } from '../support/terminal.ts';

const CHILD = `blog.${DOMAIN}`;
const OTHERS = ['ns3', 'stale'];
const inLab = (children, parent, use) => {
  const domains = Object.entries(children).map(([name, spec]) => [name, { parent: DOMAIN, servers: OTHERS, ...spec }]);
  return withLab(labSpec({ ...parent, domains: Object.fromEntries(domains) }), (lab) => use(strictScanner(lab)));
};
const scan = (name, children = {}, parent = {}) =>
  inLab(children, parent, async (scanner) => reportSchema.parse(await scanner.scan(name, { subzones: true })));
const issueOf = (report, id) => report.issues.find(({ check }) => check === id);
const INHERITING = { drop: ['_dmarc TXT', '@ CAA'] };

// biome-ignore format: a table
test.concurrent.for([
  ['on other servers, inheriting DMARC and CAA', CHILD, INHERITING, {}, []],
  ['on its parent’s servers', CHILD, { servers: ['ns1', 'ns2'] }, {}, []],
  ['two labels down', `app.eu.${DOMAIN}`, {}, {}, []],
  ['unsigned under a signed parent', CHILD, { dnssec: false, servers: ['ns1', 'ns2'] }, {}, ['dnssec-missing:unsigned']],
  ['signed under an unsigned parent', CHILD, {}, { dnssec: false }, ['dnssec-missing:unsigned']],
  ['under an unsigned registry', CHILD, {}, { registrySigning: false }, ['dnssec-missing:parent-unsigned']],
  ['with a stale DS record', CHILD, { ds: `@ DS 1 13 2 ${'ab'.repeat(32)}` }, {}, ['dns-authentication-failure:ds-mismatch']],
  ['with another list at the parent, which shares a server', CHILD, { servers: ['ns1', ...OTHERS], ns: ['ns1.dnshost.example', 'stale.dnshost.example'], registryNs: ['ns1.dnshost.example', 'ns3.dnshost.example'] }, {}, ['delegation-consistency:servers-differ']],
])('a subzone %s', async ([, name, child, parent, expected], { expect }) => {
  const report = await scan(name, { [name]: child }, parent);
  // The lab's host `stale` always has an older serial.
  expect(findingsOf(report, 'zone-consistency').filter((each) => each !== 'serials-differ')).toEqual(expected);
  expect([report.domain, report.overview.parentZone, report.grade.provisional]).toEqual([name, DOMAIN, false]);
  for (const { id } of CHECKS.filter(({ scope }) => scope === 'registration'))
    expect(resultOf(report, id).state).toBe('not-applicable');
  if (!('registrySigning' in parent)) expect(JSON.stringify([report.issues, report.overview])).not.toMatch(/registrar|he registry/i);
});

test('a lame subzone fails, and its fix is in the parent', async () => {
  const report = await scan(CHILD, { [CHILD]: { servers: ['lame'], dnssec: false } });
  expect(issueOf(report, 'dns-resolution-failure')).toMatchObject({
    severity: 'critical',
    recommendation: expect.stringContaining(`the owner of ${DOMAIN}`),
    fix: { appliedBy: 'parent-zone' },
  });
});

test('no outcome about the delegation speaks to a subzone of a registrar', () => {
  const texts = CHECKS.filter(({ area }) => area === 'dnssec' || area === 'name-servers').flatMap(
    ({ area, outcomes }) =>
      Object.values(outcomes).map(({ title, consequence }) => inSubzoneWords(`${title} ${consequence}`, DOMAIN, area)),
  );
  expect(texts.filter((text) => /registr(ar|y)/i.test(text))).toEqual([]);
});

test('faults in inherited records name the zone that has them', async () => {
  const records = `${dmarc('p=reject; sp=none')}\n@ CAA 0 issue "https://letsencrypt.org"`;
  const report = await scan(CHILD, { [CHILD]: INHERITING }, { records });
  expect(issueOf(report, 'enhanced-dmarc-analysis')).toMatchObject({
    names: [`_dmarc.${DOMAIN}`],
    recommendation: expect.stringContaining(`at _dmarc.${DOMAIN}, or give ${CHILD} its own`),
    fix: { snippets: [{ text: expect.stringContaining(`_dmarc.${CHILD}.`) }] },
  });
  expect(issueOf(report, 'caa-implementation')).toMatchObject({
    names: [DOMAIN],
    recommendation: expect.stringContaining(`corrected at ${DOMAIN}`),
  });
});

test.for([
  [`mail.${DOMAIN}`, 'not-a-zone', DOMAIN],
  [`alias.${DOMAIN}`, 'not-a-zone', DOMAIN],
  [`mail.${CHILD}`, 'not-a-zone', CHILD],
  [`a.b.${CHILD}`, 'domain-not-found', CHILD],
  ['blog.nobody.example', 'domain-not-found', undefined],
])('%s is no zone, and gets no grade', async ([name, code, zone]) => {
  const report = await scan(name, { [CHILD]: { servers: ['ns1', 'ns2'] } }, { records: 'alias CNAME blog' });
  expect([report.code, report.zone]).toEqual([code, zone]);
  expect(report.error).toContain(zone ? `the zone ${zone},` : 'does not exist');
});

test('www stands for its domain, unless it is a zone', async () => {
  const www = `www.${DOMAIN}`;
  expect((await scan(www)).domain).toBe(DOMAIN);
  expect((await scan(www, { [www]: {} }, { drop: ['www A', 'www AAAA'] })).domain).toBe(www);
});

test('without the option, a subdomain is refused as ever', () => {
  expect(parseDomain(CHILD)).toMatchObject({ code: 'not-apex', apex: DOMAIN });
  expect(parseDomain(`*.${DOMAIN}`, { subzones: true }).ok).toBe(false);
  const list = `${CHILD}\nwww.${DOMAIN}`;
  expect(readDomainList(list, { most: 9 }).domains).toEqual([DOMAIN]);
  expect(readDomainList(list, { most: 9, subzones: true }).domains).toEqual([CHILD, DOMAIN]);
});

test.for([{}, { dnssec: false }])('a parent lists its children, also on its own servers: %o', async (parent) => {
  const children = {
    [CHILD]: { servers: ['ns3', 'leaky'] },
    [`dev.${DOMAIN}`]: { servers: ['ns1', 'ns2'], ...parent },
  };
  const report = await scan(DOMAIN, children, parent);
  expect(report.overview.subzones).toEqual(Object.keys(children));
  expect(resultOf(report, 'zone-transfer-vulnerability').state).toBe('passed');
});

test('the terminal gives the command that scans each child, and that works', () =>
  inLab({ [CHILD]: {} }, {}, async (scanner) => {
    const run = async (name, flags) => {
      const terminal = { stdout: capture(), stderr: capture() };
      return { exit: await runScan([name], flags, { scanner }, terminal), text: terminal.stdout.text };
    };
    expect((await run(DOMAIN, {})).text).toMatch(
      /not\s+part\s+of\s+this\s+grade[^$]*\$ zoneward scan --subzones blog\.shop\.example/,
    );
    expect((await run(CHILD, {})).exit).toBe(2);
    expect(await run(CHILD, { subzones: true })).toEqual({
      exit: 0,
      text: expect.stringContaining(`Subzone of: ${DOMAIN}`),
    });
  }));

test('a saved scan replays, whichever address of a subzone’s server was the quicker', async () => {
  const domains = { [CHILD]: { parent: DOMAIN, servers: ['ns3'] } };
  for (const family of [4, 6]) {
    const traits = { ns3: { twist: (reply, request) => (request.family === family ? [reply] : []) } };
    const { report, saved } = await withLab(labSpec({ dnssec: false, domains, traits }), (lab) =>
      recordScan(strictScanner(lab), DOMAIN),
    );
    expect((await replayScan(saved)).notices).toEqual(report.notices);
  }
});

test.for([CHILD, DOMAIN, `mail.${DOMAIN}`])('a saved scan of %s replays', (name) =>
  inLab({ [CHILD]: INHERITING }, { dnssec: false }, async (scanner) => {
    const { report, saved } = await recordScan(scanner, name, { subzones: true });
    expect({ ...(await replayScan(saved)), durationMs: 0 }).toEqual({ ...report, durationMs: 0 });
  }),
);
