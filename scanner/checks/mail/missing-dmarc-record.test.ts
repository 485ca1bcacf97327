import { testCheck } from '../../../tests/support/lab.ts';

testCheck('missing-dmarc-record', {
  'a record': {},
  'loose spelling': { records: '_dmarc TXT "V = DMARC1 ;P=Reject; rua=mailto:r@shop.example"' },
  'behind an alias': {
    records: '_dmarc CNAME policy.vendor.example.',
    drop: ['_dmarc TXT'],
    others: { 'vendor.example': 'policy TXT "v=DMARC1; p=reject; rua=mailto:r@shop.example"' },
  },
  none: { drop: ['_dmarc TXT'], finds: ['missing'], says: ['_dmarc.shop.example and _dmarc.example', 'p=none'] },
  'the version in lower case': { records: '_dmarc TXT "v=dmarc1; p=reject"', finds: ['missing'] },
  'a wildcard answers with something else': {
    records: '* TXT "v=spf1 -all"',
    drop: ['_dmarc TXT'],
    finds: ['missing'],
  },
  'inherited from the public suffix': {
    drop: ['_dmarc TXT'],
    others: { example: '_dmarc TXT "v=DMARC1; p=reject; psd=y"' },
    says: 'inherits the DMARC record at _dmarc.example',
  },
  'none, and the domain sends nothing': {
    records: '@ TXT "v=spf1 -all"',
    drop: ['_dmarc TXT'],
    finds: ['missing'],
    says: 'p=reject',
  },
  'the look-up fails': {
    servers: ['fails-dmarc'],
    finds: ['dns-resolution-failure:name-fails', 'ns-redundancy:one-name', 'ipv6-dns-support:too-few'],
    state: 'unknown',
  },
});
