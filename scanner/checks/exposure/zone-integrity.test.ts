import { expect, test } from 'vitest';
import { DOMAIN, findingsOf, resultOf, scanLab } from '#tests/support/lab.ts';
import { hasNamedCheckzone, namedCheckzone } from '#tests/support/named-checkzone.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { statedRecords } from '../../lab/world.ts';
import { reportSchema } from '../../report/schema.ts';
import { parseZoneFile, printZone } from '../../zones/readers/zone-file.ts';
import { lineOf } from '../snippets.ts';
import check from './zone-integrity.ts';

const HEALTHY = printZone(DOMAIN, statedRecords(DOMAIN, {}));
/** The lines of a test come first, so that their numbers are plain. */
const fileWith = (lines) => `${lines.replace(/^\S+/gm, '$& 300')}\n${HEALTHY}`;
const audit = (file, origin = DOMAIN) => strictScanner({}).audit(file, { origin, offline: true });
const faultsIn = ({ issues }) => issues.filter((issue) => issue.check === check.id);
const placed = (report) => faultsIn(report).map(({ outcome, lines }) => `${outcome} ${lines}`);
const linesOf = ({ fix }, wanted) =>
  fix.snippets.flatMap(({ kind, text }) => (kind === wanted ? text.split('\n') : []));

const DS = `DS 1 13 2 ${'ab'.repeat(32)}`;
const NS = 'NS ns.other.example.';
const REJECT = 'TXT "v=DMARC1; p=reject"';
const KEY = 'TXT "v=DKIM1; p="';

/** The lines, the finding, and what its fix adds. */
// biome-ignore format: a table
const FAULTS = [
  ['app CNAME @\napp A 192.0.2.80', 'alias-conflict 1,2'],
  ['app CNAME www\napp TXT "x"', 'alias-conflict 1,2'],
  ['app CNAME www\napp CNAME mail', 'alias-conflict 1,2'],
  ['app CNAME www\napp ALIAS mail', 'alias-conflict 1,2'],
  ['app CNAME www ; AWS routing="WEIGHTED"\napp CNAME mail', 'alias-conflict 1,2'],
  ['@ CNAME app.other.example.', 'alias-conflict 1'],
  ['@ SOA a.other.example. b.other.example. 2 4h 1h 2w 1h', 'refused 1,3'],
  ['old DNAME a.example.\nold DNAME b.example.', 'refused 1,2'],
  [`@ ${DS}`, 'refused 1'],
  [`*.dev ${NS}`, 'refused 1'],
  ['app SSHFP 1 1 ab', 'refused 1'],
  ['@ NS ns9', 'refused 1'],
  ['@ NS ns9.vendor.com', 'refused 1', 'shop.example. IN NS ns9.vendor.com.'],
  [`service ${NS}\nportal.service A 192.0.2.80\nservice TXT "x"\neu.service ${NS}`, 'hidden 2,3,4'],
  [`service ${NS}\nservice ALIAS www`, 'hidden 2'],
  [`service ${NS}\n_dmarc.service TXT "nv=DMARC1; p=reject"`, 'hidden 2'],
  ['old DNAME new.example.\nx.old A 192.0.2.80', 'hidden 2'],
  ['www.other.example. A 192.0.2.80', 'outside-zone 1'],
  ['app. A 192.0.2.80', 'outside-zone 1', 'app.shop.example. IN A 192.0.2.80'],
  ['app.shop.example A 192.0.2.80', 'final-dot 1', 'app.shop.example. IN A 192.0.2.80'],
  ['shop.example TXT "v=spf1 a -all"', 'final-dot 1'],
  ['@ MX 20 mx.vendor.com', 'final-dot 1', 'shop.example. IN MX 20 mx.vendor.com.'],
  ['eu MX 20 mx.vendor.co.uk\n* A 192.0.2.80', 'final-dot 1', 'eu.shop.example. IN MX 20 mx.vendor.co.uk.'],
  ['app CNAME www.shop.example', 'final-dot 1', 'app.shop.example. IN CNAME www.shop.example.'],
  ['app CNAME me.github.io', 'final-dot 1', 'app.shop.example. IN CNAME me.github.io.'],
  ['app CNAME www.', 'final-dot 1', 'app.shop.example. IN CNAME www.shop.example.'],
  ['dev NS ns.vendor.net', 'final-dot 1', 'dev.shop.example. IN NS ns.vendor.net.'],
  ['_sip._tcp SRV 0 0 5060 www.shop.example', 'final-dot 1', '_sip._tcp.shop.example. IN SRV 0 0 5060 www.shop.example.'],
  [`news ${REJECT}`, 'wrong-name 1', `_dmarc.news.shop.example. IN ${REJECT}`],
  [`dmarc.news ${REJECT}`, 'wrong-name 1', `_dmarc.news.shop.example. IN ${REJECT}`],
  [`_dmarc-news ${REJECT}\nnews A 192.0.2.80`, 'wrong-name 1'],
  [`@ ${REJECT}`, 'wrong-name 1'],
  [`news._dmarc ${REJECT}`, 'wrong-name 1'],
  [`_dmarc.* ${REJECT}`, 'wrong-name 1'],
  [`s1 ${KEY}`, 'wrong-name 1'],
  [`s1.domainkey ${KEY}`, 'wrong-name 1'],
  ['_domainkey.s1 TXT "k=rsa; p=AQID"', 'wrong-name 1'],
  ['_dmarc.news TXT "v=spf1 -all"', 'wrong-name 1', 'news.shop.example. IN TXT "v=spf1 -all"'],
  ['mta-sts TXT "v=STSv1; id=1"', 'wrong-name 1', '_mta-sts.shop.example. IN TXT "v=STSv1; id=1"'],
  ['_tls._smtp TXT "v=TLSRPTv1; rua=mailto:a@shop.example"', 'wrong-name 1', '_smtp._tls.shop.example. IN TXT "v=TLSRPTv1; rua=mailto:a@shop.example"'],
  [`dev ${DS}`, 'wrong-name 1'],
  ['_dmarc.x CNAME v=dmarc1\\;p=reject.', 'wrong-type 1', `_dmarc.x.shop.example. IN ${REJECT}`],
  ['_dmarc.x CNAME v=DMARC1; p=reject', 'wrong-type 1'],
  ['s1._domainkey CNAME v=DKIM1\\;p=AQID.', 'wrong-type 1'],
  ['app CNAME 192.0.2.80', 'wrong-type 1', 'app.shop.example. IN A 192.0.2.80'],
  ['app CNAME https://vendor.com/shop', 'wrong-type 1'],
  ['news SPF "v=spf1 -all"', 'wrong-type 1', 'news.shop.example. IN TXT "v=spf1 -all"'],
  ['_dmarc.email TXT "nv=DMARC1; p=reject"', 'garbled 1', `_dmarc.email.shop.example. IN ${REJECT}`],
  ['_dmarc.email TXT "v=dmarc1 p=reject"', 'garbled 1', `_dmarc.email.shop.example. IN ${REJECT}`],
  ['_dmarc TXT "nv=DMARC1; p=reject"', 'garbled 1'],
  ['news TXT "nv=spf1 mx -all"', 'garbled 1', 'news.shop.example. IN TXT "v=spf1 mx -all"'],
  ['news TXT v=spf1 -all', 'garbled 1', 'news.shop.example. IN TXT "v=spf1 -all"'],
];

test.for(FAULTS)('%j is %s', async ([lines, expected, added]) => {
  const file = fileWith(lines);
  const report = await audit(file);
  expect(reportSchema.parse(report)).toEqual(report);
  expect(placed(report)).toEqual([expected]);
  expect(report.notices.filter((notice) => /BIND would|outside the zone|twice/.test(notice))).toEqual([]);
  const [issue] = faultsIn(report);
  expect(issue.evidence).not.toEqual([]);
  expect(linesOf(issue, 'add')).toEqual(added ? [added] : []);

  const removed = linesOf(issue, 'remove');
  if (removed.length === 0) return;
  const kept = parseZoneFile(file.replace(/^.* ALIAS .*$/gm, ''), DOMAIN)
    .map(lineOf)
    .filter((line) => !removed.includes(line));
  expect(placed(await audit(['$TTL 300', ...kept, ...linesOf(issue, 'add')].join('\n')))).toEqual([]);
});

test.skipIf(!hasNamedCheckzone)('BIND refuses just those files that get a high finding', () => {
  for (const [lines, expected] of FAULTS.filter(([lines]) => !lines.includes('ALIAS'))) {
    const isHigh = check.outcomes[expected.split(' ')[0]].severity === 'high';
    expect(namedCheckzone(DOMAIN, fileWith(lines)).loads, lines).toBe(!isHigh);
  }
});

test.for([
  `dev NS ns.dev\ndev NS dev\nns.dev A 192.0.2.53\ndev AAAA 2001:db8::53\ndev ${DS}\ndev NSEC www NS DS`,
  'app CNAME www\napp NSEC www CNAME\napp RRSIG CNAME 13 3 300 20300101000000 20200101000000 1 shop.example. AQID',
  'app CNAME www ; AWS routing="WEIGHTED"\napp CNAME mail ; AWS routing="WEIGHTED"',
  'app CNAME www ; cf_tags=cf-proxied:true\napp TXT "x"',
  '@ ALIAS app.other.example.',
  'old DNAME new.example.\nold A 192.0.2.80',
  'other.example._report._dmarc TXT "v=DMARC1"\n*._report._dmarc TXT "v=DMARC1"',
  `_dmarc.news CNAME policy\npolicy ${REJECT}\ns9._domainkey CNAME key\nkey ${KEY}`,
  `_dmarc_parked_policy ${REJECT}\nkey1.dkim ${KEY}\ncustomer.com.d ${REJECT}`,
  `a.keys ${KEY}\nb.keys ${KEY}\nc.keys ${KEY}`,
  `* ${REJECT}\n*.eu TXT "v=spf1 -all"\n*._domainkey ${KEY}`,
  '_spf TXT "v=spf1 -all"\nnews TXT "v=spf1 -all"\nnews SPF "v=spf1 -all"\nnews TXT "spf2.0/pra -all"',
  '_mta-sts TXT "v=STSv1; id=1"\nmta-sts TXT "v=STSv1; id=1"',
  '_domainkey TXT "o=-"\nnote TXT "Ask the mail team before you change any v=DMARC1 record"',
  'a CNAME app.dev\napp.dev A 192.0.2.80\nb CNAME x.pro\n*.pro A 192.0.2.80\nc CNAME gone.dev',
  `a CNAME x.app\napp ${NS}\neu MX 0 .`,
])('%j is no fault', async (lines) => {
  expect(resultOf(await audit(fileWith(lines)), check.id).state).toBe('passed');
});

test.for([
  ['_mta-sts TXT "nv=STSv1; id=1"', 'mta-sts'],
  ['_smtp._tls.eu TXT "nv=TLSRPTv1; rua=mailto:a@shop.example"', 'tls-rpt'],
  ['s9._domainkey TXT "v=DKIM; p=AQID"', 'dkim-key-format'],
  ['_dmarc TXT "v=dmarc1; p=reject"', 'missing-dmarc-record'],
  ['@ TXT "v=spf1-all"', 'missing-spf-record'],
])('%j is reported once, by %s', async ([line, id]) => {
  const { issues } = await audit(`$TTL 1h\n${line}`);
  expect(issues.filter(({ lines }) => lines?.includes(2)).map((issue) => issue.check)).toEqual([id]);
});

const SOA = 'shop.example. 60 IN SOA ns.other.example. me.shop.example. 1 4h 1h 2w 1h';
const DIG = '; <<>> DiG 9.18 <<>> @ns.other.example shop.example axfr';
const BODY = `${SOA}\nshop.example. 60 IN ${NS}`;
const APEX_ALIAS = '@ 1 CNAME app.other.example. ; cf_tags=cf-proxied:false';
const routed = (Value) => ({
  Name: 'a.shop.example',
  Type: 'CNAME',
  TTL: 60,
  SetIdentifier: Value,
  ResourceRecords: [{ Value }],
});
const listing = (more) =>
  JSON.stringify({ ...more, ResourceRecordSets: ['a.example', 'b.example'].map(routed) }, null, 1);

test.for([
  ['a transfer without its closing SOA', `${DIG}\n${BODY}`, ['cut-short 3']],
  ['a failed transfer', `${BODY}\n; Transfer failed.`, ['cut-short 3']],
  [
    'a transfer that was hung up on',
    `${DIG}\n${BODY}\n;; communications error to 192.0.2.53#53: end of file`,
    ['cut-short 4'],
  ],
  ['a whole transfer at the second try', `;; communications error: timed out\n${DIG}\n${BODY}\n${SOA}`, []],
  ['a transfer with +onesoa', `${DIG} +onesoa\n${BODY}`, []],
  ['one page of a listing', listing({ IsTruncated: true }), ['cut-short 2']],
  ['a whole listing with a routing policy', listing({ IsTruncated: false }), []],
  ['an SOA record without NS records', SOA, ['refused 1']],
  ['a second zone', `${BODY}\ndev 60 SOA a. b. 1 2 3 4 5`, ['refused 3']],
  ['Cloudflare’s alias at the top', `${APEX_ALIAS}\n@ 1 MX 0 .`, []],
  ['that alias on its way to another host', `${APEX_ALIAS}\n${BODY}`, ['alias-conflict 1']],
])('%s', async ([, file, expected]) => {
  const report = await audit(file);
  expect(placed(report)).toEqual(expected);
  expect(report.grade.provisional).toBe(String(expected).includes('cut-short'));
});

test('a reverse zone’s target needs its dot, and may be an alias into a smaller zone', async () => {
  const file = `$TTL 1h\n1 PTR host.vendor.com\n2 CNAME 2.0/25\n0/25 ${NS}`;
  expect(placed(await audit(file, '2.0.192.in-addr.arpa'))).toEqual(['final-dot 2']);
});

test('a scan has no file to judge', async () => {
  const report = await scanLab({ scanner: { checks: [check] } });
  expect([resultOf(report, check.id).state, findingsOf(report)]).toEqual(['not-applicable', []]);
});
