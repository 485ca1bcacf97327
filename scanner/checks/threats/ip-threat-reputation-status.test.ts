import { failing, testCheck } from '#tests/support/lab.ts';

const onlyLists = { outsideServices: [] };
const listing = (listed, more = {}) => ({ outside: { listed }, ...more });

testCheck('ip-threat-reputation-status', {
  clean: { outside: {}, says: 'No server is on ip.blocklist.example or Spamhaus DROP of' },
  'no list at all': { state: 'unknown' },
  'a mail server': listing(
    { '192.0.2.25': '127.0.0.4' },
    { finds: ['address-listed'], says: 'mail server mail.shop.example' },
  ),
  'a name server’s IPv6 address': listing(
    { '2001:db8:198::1': '127.0.0.2' },
    { finds: ['address-listed'], says: 'name server' },
  ),
  'a network on DROP': {
    outside: { dropped: ['192.0.2.64/26'] },
    finds: ['address-listed'],
    says: ['192.0.2.64/26 ; SBL1', 'Spamhaus DROP of', 'a stand-in for practice'],
  },
  'the domain': listing({ 'shop.example': '127.0.1.4' }, { finds: ['domain-listed'] }),
  'a range that only should not send mail': listing({ '192.0.2.80': '127.0.0.11' }),
  'an error code': listing({ '192.0.2.25': '127.255.255.254' }, { state: 'unknown', says: 'error code' }),
  'the list refuses us': listing(
    { '127.0.0.2': '127.255.255.254', '192.0.2.25': '127.0.0.2' },
    { scanner: onlyLists, state: 'unknown', says: 'refuses this scanner' },
  ),
  'the list lists everything': {
    outside: {},
    others: { 'blocklist.example': '*.ip A 127.0.0.2' },
    scanner: onlyLists,
    state: 'unknown',
    says: 'lists everything',
  },
  'the list is empty, and DROP answers': {
    outside: {},
    others: { 'blocklist.example': '' },
    says: 'Coverage was partial',
  },
  'whether the list lists everything cannot be found out': {
    outside: {},
    others: { 'blocklist.example': '*.ip A 127.0.0.2' },
    traits: failing(/^1\.0\.0\.127\./, ['provider']),
    scanner: onlyLists,
    state: 'unknown',
  },
  'only DROP’s IPv6 file arrives': {
    outside: { intercept: (url) => (url.pathname.includes('v4') ? { status: 503 } : undefined) },
    scanner: { ipBlocklists: [] },
    state: 'unknown',
    says: 'server error',
  },
  'more addresses than the lists are asked about': {
    outside: {},
    records: Array.from({ length: 30 }, (_, index) => `www A 192.0.2.${200 + index}`).join('\n'),
    says: 'only 24 of ',
  },
  'no list of domains': { outside: {}, scanner: { domainBlocklists: [] }, says: 'The domain itself was not checked' },
});
