import type { Name } from '../dns/name.ts';
import { once } from '../memo.ts';
import type { Session } from '../net/network.ts';

/** Collects one kind of evidence. It decides what to ask next, never what is bad. */
export type Gatherer<Evidence> = (scan: Scan) => Promise<Evidence>;

/** Thrown by a gatherer that cannot work in this scan. Checks that need it become unknown, with this message. */
export class Unavailable extends Error {}

type DelegatedSession = Session & { delegation: { status: 'delegated' } };

/** What gatherers work with. Each runs once, as soon as something needs it. */
export interface Scan extends DelegatedSession {
  domain: Name;
  /** From the user. */
  dkimSelectors: string[];
  need<Evidence>(gatherer: Gatherer<Evidence>): Promise<Evidence>;
  /** For evidence about the scan's own traffic. */
  afterAllBut(gatherer: Gatherer<unknown>): Promise<void>;
}

export function createScan(domain: Name, session: DelegatedSession, dkimSelectors: string[]): Scan {
  const runs = new Map<Gatherer<unknown>, Promise<unknown>>();
  const scan: Scan = {
    ...session,
    domain,
    dkimSelectors,
    need<Evidence>(gatherer: Gatherer<Evidence>) {
      return once(runs, gatherer, () => Promise.resolve(scan).then(gatherer)) as Promise<Evidence>;
    },
    async afterAllBut(last) {
      for (let awaited = 0; awaited < runs.size; ) {
        awaited = runs.size;
        await Promise.allSettled([...runs].flatMap(([gatherer, run]) => (gatherer === last ? [] : [run])));
      }
    },
  };
  return scan;
}
