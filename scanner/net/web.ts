import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import type { Failure, Server } from '../dns/exchange.ts';
import { shorten, visible } from '../dns/text.ts';
import type { WebExchange, WebReply } from '../dns/web-exchange.ts';
import { LIMITS } from '../limits.ts';
import type { Client } from './client.ts';
import type { Endpoint } from './config.ts';
import { admit } from './guard.ts';
import { failureFrom, garbled, silentFor } from './outcome.ts';
import { listeningTimer } from './timer.ts';

function webFailure(error: NodeJS.ErrnoException): Failure {
  const { code = '' } = error;
  if (code.startsWith('HPE_')) return garbled('it is not HTTP');
  if (!/CERT|UNABLE_TO|INVALID_(CA|PURPOSE)/.test(code)) return failureFrom(error);
  const why = code === 'ERR_TLS_CERT_ALTNAME_INVALID' ? 'it is for another name' : error.message.replace(/;.*/s, '');
  return { kind: 'untrusted', detail: `has a certificate that is not valid (${shorten(visible(why), 120)})` };
}

function get(client: Client, endpoint: Endpoint, host: string, path: string): Promise<WebReply | Failure> {
  const { promise, resolve } = Promise.withResolvers<WebReply | Failure>();
  const outgoing = request({
    ...endpoint,
    path,
    servername: host,
    headers: { Host: host, 'User-Agent': 'Zoneward' },
    ca: client.config.certificateAuthorities,
    rejectUnauthorized: true,
    // No pool and no proxy: the connection goes to the address that the guard judged.
    agent: false,
  });
  const cancelTimer = listeningTimer(LIMITS.webMs, () => finish(silentFor(LIMITS.webMs)));
  const withdraw = client.lifetime.onEnd(finish);
  function finish(outcome: WebReply | Failure) {
    cancelTimer();
    withdraw();
    outgoing.destroy();
    resolve(outcome);
  }

  outgoing.on('error', (error) => finish(webFailure(error)));
  outgoing.on('response', (incoming: IncomingMessage) => {
    let body: Buffer = Buffer.alloc(0);
    const { statusCode: status = 0, headers } = incoming;
    const type = (headers['content-type'] ?? '').replace(/;.*/s, '').trim().toLowerCase();
    const end = (isCut: boolean) =>
      finish({ status, type, location: headers.location, body: body.subarray(0, LIMITS.webBytes), isCut });
    incoming.on('data', (chunk: Buffer) => {
      body = Buffer.concat([body, chunk]);
      if (body.length > LIMITS.webBytes) end(true);
    });
    incoming.on('end', () => end(false)).on('error', (error) => finish(webFailure(error)));
  });
  outgoing.end();
  return promise;
}

/** One GET over HTTPS, with the certificate checked and no redirect followed. Never rejects. */
export async function fetchPage(client: Client, server: Server, path: string): Promise<WebExchange> {
  const { transcript, lifetime, config } = client;
  const startedMs = transcript.elapsedMs;
  const target = lifetime.ended ?? admit(server, 'https', config);
  const outcome = 'kind' in target ? target : await get(client, target, server.name, path);
  return transcript.recordPage({ server, path, startedMs, durationMs: transcript.elapsedMs - startedMs }, outcome);
}
