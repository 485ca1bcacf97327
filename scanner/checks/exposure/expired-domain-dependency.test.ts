import { dmarc, failing, manyMx, manyNs, spf, testCheck } from '#tests/support/lab.ts';
import { HOST_LABELS } from '../../data/host-labels.ts';
import { HOSTS } from '../../lab/hosts.ts';

testCheck('expired-domain-dependency', {
  'all registered': {},
  'a name server': {
    ns: ['ns1.dnshost.example', 'ns2.dnshost.example', 'ns.lapsed.example'],
    finds: ['unregistered', 'dns-resolution-failure:no-address'],
    says: 'answer for every name',
  },
  'a name server beyond those that a scan tries': {
    ns: [...Array.from({ length: 16 }, (_, index) => `a${index}.hosts.example`), 'z.lapsed.example'],
    others: { 'hosts.example': `* A ${HOSTS.ns1.v4}` },
    finds: ['unregistered', 'ipv6-dns-support:too-few', 'ns-redundancy:one-machine'],
  },
  'a backup mail server': {
    records: `@ MX 10 mail\n@ MX 20 mx.lapsed.example.\n${spf('ip4:192.0.2.25 -all')}`,
    finds: ['unregistered', 'mx-configuration:no-address'],
    says: 'receive its mail',
  },
  'a mail server beyond those that a scan looks up': {
    records: `${manyMx(20)}\n@ MX 20 z.lapsed.example.\n${spf('-all')}`,
    finds: ['unregistered'],
  },
  'a subdomain’s name server beyond those that a scan tries': {
    records: `blog NS z.lapsed.example.\n${manyNs('blog', 16)}`,
    domains: { 'blog.shop.example': { servers: ['ns3'], dnssec: false, registryNs: [] } },
    finds: ['unregistered'],
  },
  'more delegations than a scan follows up': {
    records: HOST_LABELS.slice(20, 50)
      .map((label) => `${label} NS dc\ndc A 10.0.0.53`)
      .join('\n'),
    finds: ['private-ip-resolution:private'],
    state: 'unknown',
    says: 'further delegations',
  },
  'a service': { records: '_imaps._tcp SRV 0 0 993 imap.lapsed.example.', finds: ['unregistered'] },
  'an SPF term in a provider’s record': {
    records: spf('include:spf.mailer.example -all'),
    others: { 'mailer.example': 'spf TXT "v=spf1 a:out.lapsed.example ip4:192.0.2.25 -all"' },
    finds: ['unregistered'],
    says: 'spf.mailer.example is not yours',
  },
  'behind an SPF macro': {
    records: spf('mx exists:%{i}._spf.lapsed.example -all'),
    finds: ['unregistered', 'spf-policy:macros'],
  },
  'an SPF term that only refuses': { records: spf('-a:lapsed.example mx -all') },
  'a DMARC report address': {
    records: dmarc('p=reject; rua=mailto:r@shop.example,mailto:in@lapsed.example!10m'),
    finds: ['unregistered', 'enhanced-dmarc-analysis:reports-undeliverable'],
  },
  'a TLS report address, still held': {
    records: '_smtp._tls TXT "v=TLSRPTv1; rua=https://in.lapsed.example/tls"',
    outside: { registrations: { 'lapsed.example': { statuses: ['client hold'] } } },
    finds: ['held'],
  },
  'a CAA report address': {
    records: '@ CAA 0 issue "letsencrypt.org"\n@ CAA 0 iodef "mailto:a@lapsed.example"',
    finds: ['unregistered'],
  },
  'an ending that the root does not have': {
    records: '_imaps._tcp SRV 0 0 993 imap.corp.local.',
    finds: ['cname-configuration:dead-service'],
  },
  'delegations cannot be seen through a resolver': {
    records: 'eu NS ns1.dnshost.example.\neu NS ns.lapsed.example.',
    conditions: { port53: 'intercepted' },
    state: 'unknown',
    says: 'port 53',
  },
  'a lapsed mail server is found through a resolver': {
    records: '@ MX 10 mail\n@ MX 20 in.lapsed.example.',
    conditions: { port53: 'intercepted' },
    finds: ['unregistered', 'mx-configuration:no-address'],
  },
  'a service record cannot be read': { traits: failing(/^_imaps/), state: 'unknown' },
  'the TLS report address cannot be read': { traits: failing(/^_smtp\._tls/), state: 'unknown' },
  'the CAA records cannot be read': {
    traits: failing(/ CAA$/),
    finds: ['dns-resolution-failure:name-fails'],
    state: 'unknown',
  },
  'an included SPF record cannot be read': {
    records: spf('mx include:_spf.shop.example -all'),
    traits: failing(/^_spf\./),
    state: 'unknown',
  },
  'under a registry that answers for every name': {
    records: '@ MX 10 mail\n@ MX 20 mx.lapsed.ws.',
    others: { ws: '* A 192.0.2.80' },
    finds: ['unregistered'],
    says: 'any made-up name',
  },
});
