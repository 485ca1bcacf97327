import type { Name } from '../../dns/name.ts';
import type { Ds, Key } from './keys.ts';

/** One zone in the chain of trust. It holds nothing of the scan that made it, so that scans can share it. */
export interface Link {
  zone: Name;
  /** `insecure`: provably outside DNSSEC. `unknown`: it, or a zone above it, could not be validated. */
  state: 'secure' | 'insecure' | 'unknown';
  /** Why it is unknown, as a sentence. */
  reason?: string;
  /** The parent's DS records or, for the root, the trust anchors. */
  ds: Ds[];
  keys: Key[];
  parent: Link | undefined;
}

export const chainTo = (link: Link | undefined): Link[] => (link ? [...chainTo(link.parent), link] : []);
