import { once } from '../collections.ts';
import { familyOf } from '../dns/address.ts';
import { CLASS_IN } from '../dns/codes.ts';
import { COOKIE, type Exchange, isAnswered } from '../dns/exchange.ts';
import type { Message } from '../dns/message.ts';
import { ROOT } from '../dns/name.ts';
import { LIMITS } from '../limits.ts';
import type { Client } from './client.ts';

const WITNESSES = 3;

/** The same kind of packet, as a question that a root server will answer. */
function restated({ query }: Exchange): Message {
  const type = query.question?.type.startsWith('TYPE') ? query.question.type : 'SOA';
  const options = query.edns?.options.map((option) => (option.code === COOKIE.code ? COOKIE : option)) ?? [];
  const edns = query.edns && { ...query.edns, options };
  return { ...query, id: 0, flags: [], question: { name: ROOT, type, class: CLASS_IN }, edns };
}

/**
 * Tells a server's failure from our own. If a root server answers the same kind of packet, over the same
 * transport and IP version, right after the failure, then our network carries such packets.
 */
export class Witness {
  readonly #client: Client;
  readonly #trials = new Map<string, Promise<boolean>>();

  constructor(client: Client) {
    this.#client = client;
  }

  async blamesServer(exchange: Exchange): Promise<boolean> {
    const kind = exchange.failure?.kind;
    if (kind === 'not-asked') return false;
    if (kind === undefined || kind === 'not-public') return true;

    const query = restated(exchange);
    const key = JSON.stringify([familyOf(exchange.server.address), exchange.transport, query]);
    const carried = await once(this.#trials, key, () => this.#try(exchange, query));
    // A network that worked may stop working, so only a failed trial is remembered.
    if (carried) this.#trials.delete(key);
    return carried;
  }

  async #try({ server, transport }: Exchange, query: Message): Promise<boolean> {
    const { config, peers, transcript } = this.#client;
    const family = familyOf(server.address);
    const roots = config.rootServers
      .filter(({ address }) => familyOf(address) === family)
      .sort((a, b) => peers(a.address).cost - peers(b.address).cost)
      .slice(0, WITNESSES);
    if (roots.length === 0) {
      return transcript.exchanges.some(
        (other) => isAnswered(other) && other.transport === transport && familyOf(other.server.address) === family,
      );
    }
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const trials = roots.map(async (root) => {
      const exchange = await this.#client.send(root, query, { transport, patienceMs: LIMITS.briefSilenceMs });
      if (isAnswered(exchange)) resolve(true);
    });
    return Promise.race([promise, Promise.all(trials).then(() => false)]);
  }
}
