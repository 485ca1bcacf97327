import { expect, test } from 'vitest';
import { repairSpf } from './repair.ts';

const repaired = (text) => repairSpf(Buffer.from(text).toString('latin1'))?.terms.join(' ');

test.for([
  ['v=spf1 include:a.example~all', 'include:a.example ~all'],
  ['v=spf1 ip4:192.0.2.1include:a.example -all', 'ip4:192.0.2.1 include:a.example -all'],
  ['v=spf1 include: a.example - all', 'include:a.example -all'],
  ['v=spf1 a, mx; ~all', 'a mx ~all'],
  ['v=spf1 inlcude:a.example redirect:b.example', 'include:a.example redirect=b.example'],
  ['v=spf1 192.0.2.0/24 ip4:2001:db8::1 2001:db8::2 ~al', 'ip4:192.0.2.0/24 ip6:2001:db8::1 ip6:2001:db8::2 ~all'],
  ['v=spf1 include:https://a.example/ -all.', 'include:a.example -all'],
  [' "V = spf1\u00a0mx\n–all"', 'mx -all'],
  ['v=spf1 include:catch-all.example -all', 'include:catch-all.example -all'],
  ['spf2.0/pra -all', undefined],
  ['v=spf10', undefined],
])('reads %j', ([text, terms]) => {
  expect(repaired(text)).toBe(terms);
});
