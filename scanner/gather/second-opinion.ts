import { type Lookup, recordsOf } from '../dns/lookup.ts';
import type { DnsRecord } from '../dns/message.ts';
import { orWhyNot, type Scan, Unavailable } from './gatherer.ts';
import { type ZoneCopy, zoneCopies } from './zone-copies.ts';

/**
 * A look-up hears one server. Before a record counts as missing, the other servers' copies are read too:
 * if one has it, the fault is that they disagree.
 */
export async function withSecondOpinion(
  scan: Scan,
  set: keyof ZoneCopy,
  lookup: Lookup,
  isWanted: (record: DnsRecord) => boolean = () => true,
): Promise<Lookup> {
  if (lookup.status === 'failed' || recordsOf(lookup).some(isWanted)) return lookup;
  const copies = await orWhyNot(scan.need(zoneCopies));
  if (copies instanceof Unavailable) return lookup;
  const other = copies
    .map((copy) => copy[set])
    .find(({ records }) => records?.some((record) => record.type === lookup.type && isWanted(record)));
  if (!other?.records) return lookup;
  return { ...lookup, status: 'found', records: other.records, aliases: [], exchanges: [other.exchange] };
}
