import { type AnsweredExchange, type Exchange, isAnswered, type Server } from '../dns/exchange.ts';
import type { Message } from '../dns/message.ts';
import { LIMITS } from '../limits.ts';
import { type AskOptions, ask } from './ask.ts';
import type { Client } from './client.ts';
import { listeningTimer } from './timer.ts';

export interface Candidates {
  known: Server[];
  /** Starts looking for more. Called once, when the known ones have all been asked. */
  find?(): Promise<Server[]>[];
}

export interface AskAnyOptions extends AskOptions {
  isUsable(reply: Message): boolean;
}

/**
 * Asks the most promising server, and turns to the next as soon as one fails or is late, while still
 * listening to the earlier ones. So a dead server costs one short wait, not a time-out.
 */
export async function askAny(
  client: Client,
  candidates: Candidates,
  query: Message,
  { isUsable, isWanted = () => true, background = false }: AskAnyOptions,
): Promise<{ winner: AnsweredExchange | undefined; tried: Exchange[] }> {
  const seen = new Set<string>();
  const waiting: Server[] = [];
  const running = new Set<Promise<unknown>>();
  const tried: Exchange[] = [];
  let winner: AnsweredExchange | undefined;
  let find = candidates.find;
  let turnsDue = 1;
  let lateness = 0;
  let cancelHedge = () => {};
  let wake = () => {};

  function enlist(servers: Server[]) {
    for (const server of servers) {
      if (seen.has(server.address) || seen.size >= LIMITS.serverAddresses) continue;
      seen.add(server.address);
      waiting.push(server);
    }
  }

  function track(work: Promise<unknown>) {
    const tracked = work.finally(() => running.delete(tracked));
    running.add(tracked);
  }

  async function askOne(server: Server) {
    const exchange = await ask(client, server, query, { background, isWanted: () => !winner && isWanted() });
    tried.push(exchange);
    if (isAnswered(exchange) && isUsable(exchange.reply)) winner ??= exchange;
    else turnsDue++;
  }

  function askNext() {
    const cost = ({ address }: Server) => client.peers(address).cost;
    const batch = waiting.sort((a, b) => cost(a) - cost(b)).splice(0, turnsDue);
    turnsDue = 0;
    for (const server of batch) track(askOne(server));

    cancelHedge();
    cancelHedge = listeningTimer(Math.min(...batch.map(({ address }) => client.peers(address).retryMs)), () => {
      turnsDue += 2 ** lateness++;
      wake();
    });
  }

  enlist(candidates.known);
  while (!winner) {
    if (turnsDue > 0 && waiting.length > 0) {
      askNext();
    } else if (turnsDue > 0 && find) {
      for (const search of find()) track(search.then(enlist));
      find = undefined;
    }
    if (running.size === 0) break;
    const hedge = Promise.withResolvers<void>();
    wake = hedge.resolve;
    await Promise.race([...running, hedge.promise]);
  }
  cancelHedge();
  return { winner, tried };
}
