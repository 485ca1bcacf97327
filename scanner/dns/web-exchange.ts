import type { Failure, Server } from './exchange.ts';

export interface WebReply {
  status: number;
  /** The media type alone, in lower case. */
  type: string;
  location: string | undefined;
  body: Buffer;
  /** The body went on beyond the limit. */
  isCut: boolean;
}

/** One HTTPS request that a zone's records led to. */
export type WebExchange = {
  id: number;
  server: Server;
  path: string;
  startedMs: number;
  durationMs: number;
} & ({ page: WebReply; failure?: never } | { failure: Failure; page?: never });
