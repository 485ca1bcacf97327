import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LIMITS } from '../../scanner/limits.ts';
import type { App } from './app.ts';
import { currentApp } from './current-app.ts';
import { OperatorError } from './operator-error.ts';

const BUILT_SITE = new URL('../../dist/server/entry.mjs', import.meta.url).href;

/** Set here because middleware does not run for static files. */
const HEADERS = new Map([
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'same-origin'],
  ['X-Frame-Options', 'DENY'],
]);

export interface Site {
  url: string;
  /** Lets scans in progress end, then closes the database. */
  stop(): Promise<void>;
}

export async function startSite(app: App): Promise<Site> {
  await currentApp(async () => app);
  process.env.ASTRO_NODE_AUTOSTART = 'disabled';
  const { handler }: { handler: RequestListener } = await import(BUILT_SITE);
  const server = createServer((request, response) => handler(request, response.setHeaders(HEADERS)));

  const { HOST, PORT } = app.settings;
  try {
    await once(server.listen(PORT, HOST), 'listening');
  } catch (error) {
    await app.close();
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'another program is using it. Set PORT to a free one' : message;
    throw new OperatorError(`Cannot listen on ${HOST} port ${PORT}: ${cause}.`);
  }

  return {
    url: `http://${HOST.includes(':') ? `[${HOST}]` : HOST}:${(server.address() as AddressInfo).port}`,
    async stop() {
      // A connection that was busy when we began to close would otherwise be kept alive.
      const sweep = setInterval(() => server.closeIdleConnections(), 100);
      const lastCall = setTimeout(() => server.closeAllConnections(), LIMITS.scanMs);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(lastCall);
      await app.close();
    },
  };
}
