import type { Exchange } from '../dns/exchange.ts';
import { once } from '../memo.ts';
import type { Outcome } from './outcome.ts';

type Attempt = Pick<Exchange, 'server' | 'transport' | 'query' | 'startedMs' | 'durationMs' | 'tries'>;

/** Every exchange of one scan, in the order in which they ended. */
export class Transcript {
  readonly exchanges: Exchange[] = [];
  readonly #byAddress = new Map<string, Exchange[]>();
  readonly #start = performance.now();
  bytesReceived = 0;

  get elapsedMs(): number {
    return performance.now() - this.#start;
  }

  /** Counts every copy of a question that left this machine. */
  get queriesSent(): number {
    return this.exchanges.reduce((sum, { tries }) => sum + tries, 0);
  }

  with(address: string): Exchange[] {
    return this.#byAddress.get(address) ?? [];
  }

  record(attempt: Attempt, outcome: Outcome): Exchange {
    const result = 'message' in outcome ? { reply: outcome.message, replyBytes: outcome.bytes } : { failure: outcome };
    const exchange: Exchange = { id: this.exchanges.length + 1, ...attempt, ...result };
    this.exchanges.push(exchange);
    once(this.#byAddress, attempt.server.address, () => []).push(exchange);
    this.bytesReceived += exchange.replyBytes ?? 0;
    return exchange;
  }
}
