import { COMMON_SELECTORS } from '../data/mail-providers.ts';
import { type FailedLookup, isFailed, type Lookup, recordsOf } from '../dns/lookup.ts';
import type { DnsRecord } from '../dns/message.ts';
import { type Name, under } from '../dns/name.ts';
import { txtString } from '../dns/rdata.ts';
import { type DkimKey, looksLikeDkim, parseDkim } from '../formats/dkim.ts';
import { evidenceIn } from '../formats/dnssec/denial.ts';
import { LIMITS } from '../limits.ts';
import { apexSoa } from './apex.ts';
import type { Gatherer } from './gatherer.ts';
import { mailRole } from './mail-role.ts';
import { randomLabel } from './random-label.ts';
import { trust } from './trust.ts';

export interface PublishedKey {
  /** The selector's full name, or `*._domainkey...` for a wildcard. */
  name: Name;
  isWildcard: boolean;
  lookup: Lookup;
  /** Behind an alias, it has another name than `name`. */
  record: DnsRecord;
  key: DkimKey;
}

export interface Dkim {
  /** `_domainkey` itself: if it does not exist, nothing under it should. */
  parent: Lookup;
  /** It is denied, and the zone's own DNSSEC records do not say otherwise. */
  isParentAbsent: boolean;
  lookups: Lookup[];
  keys: PublishedKey[];
  /** A key may hide behind it. */
  failure: FailedLookup | undefined;
  /** The user's selectors at which there is no key. */
  emptyOwnSelectors: Lookup[];
}

/** A stray record beside a sound one changes nothing. */
function keysIn(lookup: Lookup, name = lookup.name): PublishedKey[] {
  const records = recordsOf(lookup).filter((record) => looksLikeDkim(txtString(record)));
  const keys = records
    .slice(0, LIMITS.keysPerSelector)
    .map((record) => ({ name, isWildcard: name !== lookup.name, lookup, record, key: parseDkim(txtString(record)) }));
  const sound = keys.filter(({ key }) => key.state !== 'malformed');
  return sound.length > 0 ? sound : keys;
}

/** Selectors cannot be listed, so we try the user's, the providers' and the common ones. */
export const dkim: Gatherer<Dkim> = async ({ need, resolver, domain, dkimSelectors }) => {
  const base = under('_domainkey', domain);
  const ask = (background: boolean) => (selector: string) =>
    resolver.lookup(under(selector, base), 'TXT', { background });
  // One question first, so that servers that are down are not sent forty more.
  const parent = await resolver.lookup(base, 'TXT');
  if (isFailed(parent) && isFailed(await need(apexSoa))) {
    return { parent, isParentAbsent: false, lookups: [], keys: [], failure: parent, emptyOwnSelectors: [] };
  }
  const [wildcard, own, common, provided] = await Promise.all([
    ask(false)(randomLabel()),
    Promise.all(dkimSelectors.map(ask(false))),
    Promise.all(COMMON_SELECTORS.map(ask(true))),
    need(mailRole).then(({ providers }) => Promise.all(providers.flatMap(({ selectors }) => selectors).map(ask(true)))),
  ]);

  const lookups = [...new Set([...own, ...provided, ...common])];
  const isWildcards = ({ record }: PublishedKey) => recordsOf(wildcard).some(({ data }) => data.equals(record.data));
  const keys = [
    ...lookups.flatMap((lookup) => keysIn(lookup)).filter((key) => !isWildcards(key)),
    ...keysIn(wildcard, under('*', base)),
  ];
  // Some servers deny a name that only has names under it. In a signed zone, their proof gives that away.
  const proof = evidenceIn(parent.exchanges[0]?.reply?.authority ?? [], domain, (await need(trust)).verifier);
  const isShownToExist = proof.typesAt(base)?.includes('NXNAME') === false;
  return {
    parent,
    isParentAbsent: parent.status === 'no-name' && parent.aliases.length === 0 && !isShownToExist,
    lookups,
    // Without the wildcard's answer, one record could pass for forty keys.
    keys: isFailed(wildcard) && common.every((lookup) => lookup.status !== 'no-name') ? [] : keys,
    failure: [wildcard, ...lookups].find(isFailed),
    emptyOwnSelectors: own.filter((lookup) => !isFailed(lookup) && keysIn(lookup).length === 0),
  };
};
