import type { RecordType } from '../dns/codes.ts';
import type { Lookup } from '../dns/lookup.ts';
import type { Gatherer } from './gatherer.ts';

const atApex =
  (type: RecordType): Gatherer<Lookup> =>
  ({ resolver, domain }) =>
    resolver.lookup(domain, type);

export const apexA = atApex('A');
export const apexAaaa = atApex('AAAA');
export const apexMx = atApex('MX');
export const apexNs = atApex('NS');
export const apexSoa = atApex('SOA');
export const apexTxt = atApex('TXT');
