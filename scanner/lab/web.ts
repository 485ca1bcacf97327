import { createServer, type Server } from 'node:https';
import { selfSignedCertificate } from './certificate.ts';

/** A page's text, or a whole reply. `silent` never answers. */
export type Page = string | { status?: number; headers?: Record<string, string>; body?: string } | 'silent';

export const WEB_ADDRESSES = ['192.0.2.80', '2001:db8::80'];
/** Serves the same pages with a certificate that nobody trusts. */
export const UNTRUSTED_WEB_ADDRESS = '192.0.2.81';

/** An HTTPS host. `pageAt` gets `host/path`. */
export function createWebHost(
  hosts: string[],
  pageAt: (place: string) => Page | undefined,
): { server: Server; certificate: string } {
  const identity = selfSignedCertificate(hosts);
  const server = createServer(identity, (request, response) => {
    const page = pageAt(`${request.headers.host}${request.url}`) ?? { status: 404 };
    if (page === 'silent') return;
    const { status = 200, headers = {}, body = '' } = typeof page === 'string' ? { body: page } : page;
    response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...headers }).end(body);
  });
  return { server, certificate: identity.cert };
}
