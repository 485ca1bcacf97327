import { testCheck } from '../../../tests/support/lab.ts';

testCheck('missing-spf-record', {
  'a record': {},
  'split strings and capitals': { records: '@ TXT "V=SP" "F1 MX -ALL"' },
  'beside a binary record': { records: '@ TXT "v=spf1 mx -all"\n@ TXT "\\000\\255"' },
  none: { drop: ['@ TXT'], finds: ['missing'], says: 'shop.example. IN TXT "v=spf1 mx ~all"' },
  'only look-alikes': { records: '@ TXT "v=spf10 -all"\n@ TXT "spf2.0/pra -all"', finds: ['missing'] },
  'none, and no mail comes in': {
    records: '@ MX 0 .',
    drop: ['@ TXT'],
    finds: ['missing'],
    says: ['If this domain sends no mail', '"v=spf1 -all"'],
  },
  'the look-up fails': {
    servers: ['lame'],
    finds: ['dns-resolution-failure:no-server', 'ns-redundancy:one-name'],
    state: 'unknown',
  },
});
