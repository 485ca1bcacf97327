import { createServer as createWebServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import { createServer } from 'node:net';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { once } from '../collections.ts';
import type { Scheme } from '../dns/web-exchange.ts';
import type { Endpoint } from '../net/config.ts';
import { selfSignedCertificate } from './certificate.ts';
import type { Listeners } from './listeners.ts';

/** A page's text, or a whole reply. `silent` never answers. */
export type Page = string | { status?: number; headers?: Record<string, string>; body?: string } | 'silent';

export type PageAt = (url: URL, headers: IncomingHttpHeaders) => Page | Promise<Page | undefined> | undefined;

export const WEB_ADDRESSES = ['192.0.2.80', '2001:db8::80'];
/** Serves the same pages with a certificate that nobody trusts. */
export const UNTRUSTED_WEB_ADDRESS = '192.0.2.81';

const serving =
  (scheme: Scheme, pageAt: PageAt): RequestListener =>
  async ({ headers, url }, response) => {
    const page = (await pageAt(new URL(`${scheme}://${headers.host}${url}`), headers)) ?? { status: 404 };
    if (page === 'silent') return;
    const { status = 200, headers: sent = {}, body = '' } = typeof page === 'string' ? { body: page } : page;
    response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...sent }).end(body);
  };

interface Identity {
  cert: string;
  secureContext: SecureContext;
}

/** Making a certificate, or even reading one, costs more than the rest of a lab's start. */
const identities = new Map<string, Promise<Identity>>();

async function newIdentity(hosts: string[], until?: Date): Promise<Identity> {
  const pair = await selfSignedCertificate(hosts, { until });
  return { cert: pair.cert, secureContext: createSecureContext(pair) };
}

/** Node's HTTPS server cannot be given a context that is made already. */
function secureServer({ secureContext }: Identity, pageAt: PageAt) {
  const web = createWebServer(serving('https', pageAt));
  return createServer({ noDelay: true }, (socket) =>
    web.emit('connection', new TLSSocket(socket, { isServer: true, secureContext })),
  );
}

/** The lab's web host, whose certificate is for `hosts`. At any other address, the ports are closed. */
export async function listenForWeb(listeners: Listeners, hosts: string[], pageAt: PageAt, until?: Date) {
  const identity = await once(identities, `${until} ${hosts}`, () => newIdentity(hosts, until));
  const stranger = await once(identities, `untrusted ${hosts}`, () => newIdentity(hosts));
  const trusted = await listeners.listen(secureServer(identity, pageAt));
  const untrusted = await listeners.listen(secureServer(stranger, pageAt));
  const plain = await listeners.listen(createWebServer(serving('http', pageAt)));
  const closed = await listeners.resetting();
  function endpointOf(address: string, scheme: Scheme): Endpoint {
    if (WEB_ADDRESSES.includes(address)) return scheme === 'http' ? plain : trusted;
    return address === UNTRUSTED_WEB_ADDRESS ? untrusted : closed;
  }
  return { endpointOf, certificate: identity.cert };
}
