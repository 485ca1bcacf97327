import { expect, test } from 'vitest';
import { DOMAIN, failing, findingsOf, labSpec, testCheck, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { DKIM_KEYS, dkimRecord } from '../../lab/dkim-keys.ts';
import { QUIRKS } from '../../lab/quirks.ts';

const others = {
  'host.example': `www A 192.0.2.80\nv6 AAAA 2001:db8::80\nempty TXT "x"\nbounce MX 10 www\n${dkimRecord('live', DKIM_KEYS.rsa2048)}`,
};
const PROVIDER_SELECTORS =
  'selector1._domainkey CNAME live._domainkey.host.example.\nselector2._domainkey CNAME idle._domainkey.host.example.';
const BELOW = ['www A', 'www AAAA', 'mail A', 'mail AAAA', '_dmarc TXT', 'selector1._domainkey TXT'];
const signedAt = (server) => ({ domains: { 'signed.example': { servers: [server] } } });
const failsOnLoops = {
  twist: (reply, { query }) => [
    query.question?.type === 'A' && /^(blog|news)\./.test(query.question.name)
      ? { ...reply, rcode: 'SERVFAIL', answer: [] }
      : reply,
  ],
};

/** RFC 9824 3.2: a name that only has names under it gets the NSEC that Route 53 gives a missing one. */
const showsEmptyNames = {
  twist: (reply, request) =>
    request.query.question?.name === 'app.shop.example'
      ? QUIRKS['compact-bare'].twist({ ...reply, rcode: 'NXDOMAIN' }, request)
      : QUIRKS.compact.twist(reply, request),
};

testCheck('cname-configuration', {
  'a working alias': { records: 'blog CNAME www.host.example.', others },
  'a dead end': { records: 'blog CNAME gone.host.example.', others, finds: ['dead-end'] },
  'a missing final dot': { records: 'blog CNAME www.host.com', finds: ['dead-end'], says: 'final dot' },
  'a provider’s idle DKIM selector': { records: PROVIDER_SELECTORS, drop: ['selector1._domainkey TXT'], others },
  'the DKIM alias of a former provider': {
    records: 'k1._domainkey CNAME gone.host.example.',
    others,
    finds: ['dead-end'],
  },
  'a validation alias': {
    records: '_acme-challenge CNAME gone.host.example.',
    others,
    finds: ['dead-end'],
    says: 'being renewed',
  },
  'a dead DMARC alias is one fault': {
    records: '_dmarc CNAME gone.host.example.',
    drop: ['_dmarc TXT'],
    others,
    finds: ['missing-dmarc-record:missing'],
  },
  'a service name that is an alias': { records: '_sip._tls CNAME gone.host.example.', others, finds: ['dead-end'] },
  'an alias that is itself a proof of ownership': {
    records: 'blog CNAME gv-1.dv.googlehosted.com.',
    others: { 'googlehosted.com': '' },
  },
  'no address at the end': { records: 'blog CNAME empty.host.example.', others, finds: ['no-address'] },
  'only an IPv6 address': { records: 'blog CNAME v6.host.example.', others },
  'a sending service’s bounce name': { records: 'email CNAME bounce.host.example.', others },
  'what else stands at the end cannot be read': {
    records: 'blog CNAME empty.host.example.',
    others,
    traits: failing(/^empty.* MX/, ['provider']),
    state: 'unknown',
  },
  'a working service': { records: '_sip._tls SRV 1 1 443 v6.host.example.', others },
  'a service whose target is gone': {
    records: '_sip._tls SRV 1 1 443 gone.host.example.\n_sip._tls SRV 2 1 443 www.host.example.',
    others,
    finds: ['dead-service'],
    omits: 'points at www.host',
  },
  'a service whose target has no address': {
    records: '_sip._tls SRV 1 1 443 empty.host.example.',
    others,
    finds: ['dead-service'],
    says: 'has no address',
  },
  'a target denied with NXNAME, as at Cloudflare': {
    records: 'blog CNAME gone.signed.example.',
    ...signedAt('compact'),
    finds: ['dead-end'],
  },
  'a target denied without it, as at Route 53': {
    records: '_acme-challenge CNAME gone.signed.example.',
    ...signedAt('compact-bare'),
    finds: ['dead-end'],
  },
  'a wildcard under a name that Cloudflare shows as empty': {
    records: '*.app CNAME gone.host.example.',
    others,
    servers: ['compact'],
    traits: { compact: showsEmptyNames },
    finds: ['dead-end', 'ns-redundancy:one-name', 'ipv6-dns-support:too-few'],
  },
  'a DNAME at the apex': {
    records: '@ DNAME new.example.\n@ MX 10 mail.new.example.',
    drop: BELOW,
    domains: { 'new.example': { records: '_dmarc TXT "v=DMARC1; p=reject; rua=mailto:d@shop.example"' } },
  },
  'a DNAME further down': { records: 'blog DNAME host.example.', others },
  'a DNAME to a missing name': {
    records: 'blog DNAME gone.host.example.',
    others,
    finds: ['dead-end'],
    says: 'IN DNAME gone.host.example.',
    omits: 'IN CNAME',
  },
  'a DNAME to a lapsed domain is one fault': {
    records: 'blog DNAME lapsed.example.',
    finds: ['cname-to-expired-domain:unregistered'],
  },
  'a loop': { records: 'blog CNAME news\nnews CNAME blog', finds: ['loop'] },
  'a loop on servers that answer it with SERVFAIL': {
    records: 'blog CNAME news\nnews CNAME blog',
    traits: { ns1: failsOnLoops, ns2: failsOnLoops },
    finds: ['loop'],
  },
  'at the apex': { records: '@ CNAME www.host.example.', drop: ['@ A', '@ AAAA'], others, finds: ['at-apex'] },
});

test('an audit finds each kind of dead end, at its line', async () => {
  const file = `_0123456789abcdef0123456789abcdef.www CNAME gone.host.example.
old._domainkey.news CNAME gone.host.example.
moved DNAME gone.host.example.
cdn CNAME empty.host.example.
_game._udp SRV 1 1 9 gone.host.example.
kept DNAME host.example.
${PROVIDER_SELECTORS}`;
  const report = await withLab(labSpec({ others }), (lab) => strictScanner(lab).audit(file, { origin: DOMAIN }));
  const own = report.issues.filter(({ check }) => check === 'cname-configuration');
  expect(Object.fromEntries(own.map(({ outcome, lines }) => [outcome, lines]))).toEqual({
    'dead-end': [1, 2, 3],
    'no-address': [4],
    'dead-service': [5],
  });
  expect(findingsOf(report)).not.toContain('wildcard-dns-detection:wildcard');
});
