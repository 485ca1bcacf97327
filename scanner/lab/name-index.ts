// A benchmark's lab has thousands of zones and delegations, too many to search for each question.
import { once } from '../collections.ts';
import type { RecordType } from '../dns/codes.ts';
import { type DnsRecord, recordsAt } from '../dns/message.ts';
import { lineageOf, type Name, ROOT } from '../dns/name.ts';

const indexes = new WeakMap<object, { byName: Map<Name, unknown[]>; existing: Set<Name> }>();

function indexOf(items: { name: Name }[]) {
  return once(indexes, items, () => ({
    byName: Map.groupBy(items, ({ name }) => name),
    existing: new Set(items.flatMap(({ name }) => [...lineageOf(name), ROOT])),
  }));
}

/** The list must not change afterwards. */
export const named = <Item extends { name: Name }>(items: Item[], name: Name): Item[] =>
  (indexOf(items).byName.get(name) ?? []) as Item[];

export const recordSet = (records: DnsRecord[], name: Name, type: RecordType): DnsRecord[] =>
  recordsAt(named(records, name), name, type);

/** Whether anything is at this name or below it. */
export const hasName = (items: { name: Name }[], name: Name): boolean => indexOf(items).existing.has(name);
