import type { RecordType } from '../dns/codes.ts';
import type { Lookup } from '../dns/lookup.ts';
import { isSpf } from '../formats/spf/select.ts';
import type { Gatherer } from './gatherer.ts';
import { withSecondOpinion } from './second-opinion.ts';

const atApex =
  (type: RecordType): Gatherer<Lookup> =>
  ({ resolver, domain }) =>
    resolver.lookup(domain, type);

export const apexA = atApex('A');
export const apexAaaa = atApex('AAAA');
/** Nothing unless the parent has a DS record: only then do resolvers need the keys. */
export const neededKeys: Gatherer<Lookup | undefined> = async (scan) =>
  (await atApex('DS')(scan)).status === 'found' ? atApex('DNSKEY')(scan) : undefined;
export const apexSoa = atApex('SOA');
export const apexMx: Gatherer<Lookup> = async (scan) => withSecondOpinion(scan, 'mx', await atApex('MX')(scan));
export const apexTxt: Gatherer<Lookup> = async (scan) =>
  withSecondOpinion(scan, 'txt', await atApex('TXT')(scan), isSpf);
