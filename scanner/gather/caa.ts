import type { Lookup } from '../dns/lookup.ts';
import { lineageOf } from '../dns/name.ts';
import type { Gatherer } from './gatherer.ts';

export interface CaaClimb {
  /** From the domain upwards, as far as the deciding one. */
  lookups: Lookup[];
  /** The first that found records or failed. Nothing if no name has a CAA set. */
  deciding: Lookup | undefined;
}

/** RFC 8659 3: the first set found on the way to the root applies. */
export const caaClimb: Gatherer<CaaClimb> = async ({ resolver, domain }) => {
  const lookups: Lookup[] = [];
  for (const name of lineageOf(domain)) {
    const lookup = await resolver.lookup(name, 'CAA');
    lookups.push(lookup);
    if (lookup.status === 'found' || lookup.status === 'failed') return { lookups, deciding: lookup };
  }
  return { lookups, deciding: undefined };
};
