import { spf, testCheck } from '../../../tests/support/lab.ts';
import { DKIM_KEYS, dkimRecord } from '../../lab/dkim-keys.ts';

const drop = ['selector1._domainkey TXT'];
const OWN = dkimRecord('q7x', DKIM_KEYS.rsa2048);

const deniesEmptyName = {
  twist: (reply) => [reply.question?.name.startsWith('_domainkey.') ? { ...reply, rcode: 'NXDOMAIN' } : reply],
};

testCheck('missing-dkim-record', {
  'a common selector': { says: 'selector1._domainkey.shop.example' },
  'nothing under _domainkey': { drop, finds: ['missing'] },
  'a selector that nobody could guess': { drop, records: OWN, finds: ['not-found'] },
  'the same, given by the user': {
    drop,
    records: OWN,
    scan: { dkimSelectors: ['Q7x._domainkey.shop.example'] },
    says: 'q7x._domainkey',
  },
  'a given selector is empty': {
    scan: { dkimSelectors: ['typo'] },
    finds: ['selector-empty'],
    says: 'typo._domainkey.shop.example',
  },
  'the provider’s selector': {
    drop,
    records: `${dkimRecord('gm2', DKIM_KEYS.rsa2048)}\n@ MX 1 spool.mail.gandi.net.`,
    others: { 'gandi.net': 'spool.mail A 192.0.2.25' },
    says: 'gm2._domainkey',
  },
  'the provider is named in the fix': {
    drop,
    records: spf('include:sendgrid.net -all'),
    others: { 'sendgrid.net': spf('ip4:192.0.2.1 ~all') },
    finds: ['missing'],
    says: 'at SendGrid',
  },
  'a server that denies _domainkey while its own proof shows it': {
    drop,
    records: OWN,
    traits: { ns1: deniesEmptyName, ns2: deniesEmptyName },
    finds: ['not-found'],
  },
  'only a revoked key': { records: dkimRecord('selector1', ''), finds: ['not-found'] },
  'a wildcard that holds no key': { drop, records: '* TXT "v=spf1 -all"', finds: ['not-found'] },
  'a domain that sends nothing': { drop, records: spf('-all'), state: 'not-applicable' },
  'a selector cannot be looked up': {
    drop,
    records: 's1._domainkey CNAME key.down.example.',
    domains: { 'down.example': { servers: ['servfail'] } },
    state: 'unknown',
  },
});
