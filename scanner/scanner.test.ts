import pMap from 'p-map';
import { describe, expect, test } from 'vitest';
import { DOMAIN, findingsOf, labSpec, resultOf, scanLab, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { defineCheck, passed } from './checks/check.ts';
import { CHECKS } from './checks/index.ts';
import { printRecord } from './dns/rdata.ts';
import { SAMPLES, sampleWorld } from './lab/samples.ts';
import { labDs } from './lab/world.ts';
import { GRADES } from './report/vocabulary.ts';

const statesOf = (report, area) =>
  new Set(report.checks.filter((check) => check.area === area).map(({ state }) => state));
const scanOf = (input, spec = {}) => withLab(labSpec(spec), (lab) => strictScanner(lab).scan(input));

test('a healthy domain gets 100, with its records listed', async () => {
  const report = await scanLab();
  expect(report).toMatchObject({
    securityScore: 100,
    grade: { grade: 'A+', provisional: false },
    notices: [],
  });
  expect(findingsOf(report)).toEqual([]);
  expect(report.checks.map(({ id }) => id)).toEqual(CHECKS.map(({ id }) => id));
  expect(report.records.SPF).toEqual([
    { host: DOMAIN, type: 'SPF', value: 'v=spf1 mx -all', ttl: 3600, status: 'secure' },
  ]);
  expect(Object.keys(report.records)).toEqual(
    expect.arrayContaining(['A', 'AAAA', 'MX', 'NS', 'DMARC', 'DKIM', 'CAA', 'SOA']),
  );
});

test('the overview says how the domain is set up', async () => {
  const others = { 'google.com': '_spf TXT "v=spf1 a:smtp.google.com ~all"\nsmtp A 192.0.2.25' };
  const records =
    '@ MX 1 smtp.google.com.\n@ TXT "v=spf1 include:_spf.google.com -all mx"\n_dmarc TXT "v=DMARC1; p=reject; sp=none; np=quarantine"';
  expect((await scanLab({ records, others })).overview).toEqual({
    dnssec: expect.objectContaining({ state: 'secure' }),
    hosts: expect.objectContaining({ namesTried: expect.any(Number) }),
    dnsProviders: ['dnshost.example'],
    nameServers: [expect.objectContaining({ state: 'serving' }), expect.objectContaining({ state: 'serving' })],
    mail: { sends: 'yes', receives: 'yes', providers: ['Google Workspace'] },
    spf: {
      lookups: 2,
      isCutShort: false,
      rows: [
        { depth: 0, term: 'include:_spf.google.com', state: 'ok', count: 1, cost: 2 },
        { depth: 1, term: 'a:smtp.google.com', state: 'ok', count: 2, cost: 1 },
        { depth: 1, term: '~all', state: 'ok' },
        { depth: 0, term: '-all', state: 'ok' },
        { depth: 0, term: 'mx', state: 'ignored' },
      ],
    },
    dmarc: {
      name: '_dmarc.shop.example',
      domain: 'reject',
      subdomains: 'none',
      missingNames: 'quarantine',
      percent: 100,
    },
    dkim: [{ name: 'selector1._domainkey.shop.example', type: 'rsa', bits: 2048 }],
    caa: { issuers: ['letsencrypt.org'], wildcardIssuers: ['letsencrypt.org'] },
  });
});

test('the chain shows its zones, and where it breaks', async () => {
  const { dnssec } = (await scanLab({ servers: ['ns1', 'strips-signatures'] })).overview;
  expect(dnssec).toMatchObject({
    state: 'bogus',
    broken: { at: 'records', server: expect.stringContaining('strips-signatures.dnshost.example') },
  });
  expect(dnssec.zones.map(({ name, state, ds, keys }) => [name, state, ds[0].matchesKey, keys[0].algorithm])).toEqual([
    ['.', 'secure', true, 'ED25519'],
    ['example', 'secure', true, 'ED25519'],
    ['shop.example', 'bogus', true, 'ED25519'],
  ]);
});

test.for([
  ['signed', {}, 'secure'],
  ['unsigned', { dnssec: false }, 'insecure'],
  ['broken', { dnssec: { hours: [-48, -1] } }, 'unknown'],
])('the chain passes through a further zone cut, which is %s', async ([, between, state]) => {
  const records = `shop NS ns1.dnshost.example.\nshop NS ns2.dnshost.example.\n${printRecord(labDs('shop.uk.com'))}`;
  const domains = { 'uk.com': { servers: ['ns3'], records, ...between }, 'shop.uk.com': {} };
  const report = await scanOf('shop.uk.com', { domains });
  expect(report.overview.dnssec.zones.map(({ name }) => name)).toEqual(['.', 'com', 'uk.com', 'shop.uk.com']);
  expect([report.overview.dnssec.state, report.securityScore]).toEqual([state, 100]);
});

test('a record takes the status of the findings about it', async () => {
  const { records } = await scanLab({ servers: ['ns1', 'leaky'] });
  expect(records.NS.map(({ value, status }) => [value, status])).toEqual([
    ['leaky.dnshost.example.', 'critical'],
    ['ns1.dnshost.example.', 'secure'],
  ]);
});

test('evidence points into the transcript, which holds no transferred record', async () => {
  const report = await scanLab({
    servers: ['ns1', 'leaky'],
    dnssec: false,
    records: 'hidden-q7 A 192.0.2.77',
    scan: { transcript: true },
  });
  const [evidence] = report.issues[0].evidence;
  expect(report.transcript.find(({ exchange }) => exchange === evidence.exchange)).toMatchObject(evidence);
  expect(JSON.stringify(report)).not.toContain('hidden-q7');
});

test('progress counts up to every check', async () => {
  const done = [];
  await scanLab({ scan: { onProgress: ({ areas }) => done.push(areas.reduce((sum, area) => sum + area.done, 0)) } });
  expect(done).toEqual(Array.from({ length: CHECKS.length + 1 }, (_, count) => count));
});

test('a fix shows in the next scan, while the registries’ delegations and keys stay cached', async () => {
  const askedOfRoot = [];
  const onRequest = (host, { query }) =>
    host === 'root' && askedOfRoot.push(`${query.question.name} ${query.question.type}`);
  await withLab(labSpec({ drop: ['@ CAA'], onRequest }), async (lab) => {
    const scanner = strictScanner(lab);
    expect(findingsOf(await scanner.scan(DOMAIN))).toEqual(['missing-caa-record:missing']);
    askedOfRoot.length = 0;
    lab.update(labSpec());
    expect(findingsOf(await scanner.scan(DOMAIN))).toEqual([]);
    expect(askedOfRoot.filter((question) => /example|DNSKEY/.test(question))).toEqual([]);
  });
});

test('a name that a zone points at a private address is never contacted', async () => {
  const spec = labSpec({
    ns: ['ns1.dnshost.example', 'in.shop.example'],
    records: 'in A 10.0.0.1\nin AAAA ::1\n_mta-sts TXT "v=STSv1; id=1"\nmta-sts A 169.254.0.1',
    glue: 'in A 127.0.0.66',
  });
  await withLab(spec, async (lab) => {
    const routed = new Set();
    const route = (endpoint, transport) => routed.add(endpoint.host) && lab.network.route(endpoint, transport);
    await strictScanner(lab, { route }).scan(DOMAIN);
    expect([...routed].filter((host) => !/^(192\.0\.2|198\.51\.100|203\.0\.113)\.|^2001:db8:/.test(host))).toEqual([]);
    expect(routed).toContain('198.51.100.1');
  });
});

test('says whether an address may send for a domain', async () => {
  const results = await withLab(labSpec(), (lab) =>
    Promise.all(
      ['192.0.2.25', '192.0.2.26'].map(
        async (address) => (await strictScanner(lab).checkSender({ address, sender: `anne@${DOMAIN}` })).result,
      ),
    ),
  );
  expect(results).toEqual(['pass', 'fail']);
});

test('a zone that is down is not asked for every DKIM selector', async () => {
  const asked = new Set();
  const report = await scanLab({ servers: ['servfail'], onRequest: (_, { query }) => asked.add(query.question?.name) });
  expect([...asked].filter((name) => name?.includes('._domainkey.'))).toEqual([]);
  expect(statesOf(report, 'mail')).toEqual(new Set(['unknown']));
});

test('one faulty check spoils only itself', async () => {
  const check = (id, judge) =>
    defineCheck({
      id,
      area: 'mail',
      scope: 'name',
      category: 'MX',
      title: id,
      references: [],
      needs: {},
      outcomes: {},
      judge,
    });
  const checks = [check('faulty', () => null.boom), check('sound', () => passed('Fine.'))];
  const faults = [];
  const report = await withLab(labSpec(), (lab) =>
    strictScanner(lab, { checks, onFault: (_, where) => faults.push(where) }).scan(DOMAIN),
  );
  expect([report.checks.map(({ state }) => state), faults]).toEqual([['unknown', 'passed'], ['faulty']]);
});

test('an aborted scan rejects', async () => {
  const controller = new AbortController();
  const scanning = scanLab({
    servers: ['dead'],
    onRequest: (host) => host === 'dead' && controller.abort(),
    scan: { signal: controller.signal },
  });
  await expect(scanning).rejects.toMatchObject({ name: 'AbortError' });
});

test('the demo’s samples cover every grade', async () => {
  const reports = await withLab(sampleWorld(), (lab) =>
    // All at once, they could reach a scan's deadline on a busy machine.
    pMap(SAMPLES, ({ domain }) => strictScanner(lab).scan(domain), { concurrency: 2 }),
  );
  expect(new Set(reports.map(({ grade }) => grade.grade))).toEqual(new Set(GRADES));
});

describe('no grade', () => {
  test('for a domain that does not exist', async () => {
    const report = await scanOf('missing.example');
    expect(report).toMatchObject({
      status: 'error',
      code: 'domain-not-found',
      evidence: [{ result: expect.stringContaining('NXDOMAIN') }],
    });
    expect(report).not.toHaveProperty('grade');
  });

  test('for a top-level domain that does not exist', async () => {
    expect((await scanOf('shop.exampel')).error).toContain('no top-level domain “.exampel”');
  });

  test('for a name without servers of its own', async () => {
    expect((await scanOf('plain.example', { others: { example: 'plain A 192.0.2.80' } })).code).toBe('not-a-zone');
  });

  test('when the registry fails', async () => {
    const traits = { registry: { twist: (reply) => [{ ...reply, rcode: 'SERVFAIL' }] } };
    expect((await scanLab({ traits })).code).toBe('lookup-failed');
  });

  test('when we have no DNS', async () => {
    const report = await scanLab({ conditions: { port53: 'filtered', resolver: 'filtered' } });
    expect(report).toMatchObject({ status: 'error', code: 'no-dns', error: expect.stringContaining('npm run demo') });
  });
});

describe.concurrent('trouble on our side is never the domain’s', () => {
  test.for([
    ['filtered', 'blocks'],
    ['intercepted', 'intercepts'],
  ])('port 53 is %s', async ([port53, word]) => {
    const report = await scanLab({ conditions: { port53 }, servers: ['ns1', 'leaky'], drop: ['@ CAA'] });
    expect(findingsOf(report)).toEqual(['missing-caa-record:missing']);
    expect(resultOf(report, 'zone-transfer-vulnerability')).toMatchObject({
      state: 'unknown',
      reason: expect.stringContaining(word),
    });
    expect([resultOf(report, 'missing-spf-record').state, report.grade.provisional]).toEqual(['passed', true]);
  });

  test('port 53 is filtered, and the domain does not exist', async () => {
    expect((await scanOf('missing.example', { conditions: { port53: 'filtered' } })).code).toBe('domain-not-found');
  });

  test('the network goes away in the middle of a scan', async () => {
    let isGone = false;
    const vanishing = { twist: (reply) => (isGone ? [] : [reply]) };
    const onRequest = (host) => {
      isGone ||= host === 'ns1' || host === 'ns2';
    };
    const report = await scanLab({ onRequest, traits: { root: vanishing, ns1: vanishing, ns2: vanishing } });
    expect([findingsOf(report), statesOf(report, 'mail'), report.code]).toEqual([
      [],
      new Set(['unknown']),
      'unfinished',
    ]);
  });

  test('time runs out', async () => {
    const report = await scanLab({ servers: ['dead'], scan: { deadlineMs: 2500 } });
    expect(resultOf(report, 'dns-resolution-failure')).toMatchObject({
      state: 'unknown',
      reason: expect.stringContaining('ran out of time'),
    });
    expect(report).toMatchObject({ code: 'unfinished', error: expect.stringContaining('time or data limit') });
  });
});

test.concurrent.for([
  ['_zoneward TXT "Unlisted"', 'requested'],
  ['blog CNAME www.lapsed.example.', 'claimable'],
  ['* TXT "v=spf1 -all"', undefined],
])('with %s, the report’s `unlisted` is %s', async ([records, unlisted]) => {
  expect((await scanLab({ records })).unlisted).toBe(unlisted);
});
