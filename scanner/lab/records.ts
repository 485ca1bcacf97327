import { LRUCache } from 'lru-cache';
import { once } from '../collections.ts';
import type { DnsRecord } from '../dns/message.ts';
import type { Name } from '../dns/name.ts';
import { parseZoneFile } from '../zones/readers/zone-file.ts';

/** Labs that start one after another have most of their records in common. */
const known = new LRUCache<string, DnsRecord[]>({ maxSize: 1_000_000, sizeCalculation: (_, key) => key.length });

/** The records in zone text. The list is new, but other labs share its records, so those must not be changed. */
export const recordsIn = (text: string, origin?: Name): DnsRecord[] =>
  once<string, DnsRecord[]>(known, `${origin} ${text}`, () => parseZoneFile(text, origin)).slice();
