import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { entriesInList } from '#scanner';
import { strictScanner } from '#tests/support/scanner.ts';
import { capture } from '#tests/support/terminal.ts';
import { runAudit } from './audit.ts';
import { destinationOf, upload } from './upload.ts';

const ENVIRONMENT = { ZONEWARD_API_KEY: 'zw_key\n' };
const NONE = { changed: [], unchanged: 0, monitorsAdded: 0, names: 0, scansPutOff: 0, partial: [], skipped: [] };

/** Gives the replies in turn, and then takes every upload. */
async function siteThat(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { zones } = await json(request);
    requests.push({ key: request.headers.authorization, zones });
    const [status, headers, body] = replies.shift() ?? [200, {}, { ...NONE, added: zones.map(({ zone }) => zone) }];
    response.writeHead(status, headers).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, destination: destinationOf(`http://127.0.0.1:${server.address().port}/account`, ENVIRONMENT) };
}

async function audit(files, destination) {
  const folder = mkdtempSync(join(tmpdir(), 'zoneward-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [zone, text] of Object.entries(files)) writeFileSync(join(folder, `${zone}.zone`), `$TTL 1h\n${text}\n`);
  const terminal = { stdout: capture(), stderr: capture() };
  const scanner = strictScanner({}, { checks: [] });
  return [await runAudit([folder], { offline: true }, { scanner, destination }, terminal), terminal.stderr.text];
}

test.for([
  ['http://dns.example.com', ENVIRONMENT, 'https://'],
  ['http://127.0.0.1.example.com', ENVIRONMENT, 'https://'],
  ['dns.example.com', ENVIRONMENT, 'address of your Zoneward site'],
  ['https://me:secret@dns.example.com', ENVIRONMENT, 'address of your Zoneward site'],
  ['https://dns.example.com', {}, 'ZONEWARD_API_KEY'],
  ['https://dns.example.com', { ZONEWARD_API_KEY: 'Bearer zw_key' }, 'only the key'],
])('%s with %o is refused', ([url, environment, error]) => {
  expect(() => destinationOf(url, environment)).toThrow(error);
});

test('only names are sent, and again if the site is busy', async () => {
  const { requests, destination } = await siteThat([503, { 'Retry-After': '0' }, { error: 'Busy.' }]);
  const records = 'files CNAME bucket.example.\nwww.shop.example A 192.0.2.1';
  const [exit, said] = await audit({ 'shop.example': records }, destination);
  expect([exit, said]).toEqual([0, expect.stringContaining('Uploaded 1 zone')]);
  const names = 'files A\nwww.shop.example.shop.example. A';
  expect(requests[1]).toEqual({ key: 'Bearer zw_key', zones: [{ zone: 'shop.example', names, isPartial: false }] });
  expect(entriesInList(names, 'shop.example')).toEqual(['files A', 'www.shop.example A']);
});

test('an estate that cannot be read whole is not sent, and a redirect is not followed', async () => {
  const { requests, destination } = await siteThat([307, { Location: '/elsewhere' }, {}]);
  const sound = { 'shop.example': 'www A 192.0.2.1' };
  const unread = await audit({ ...sound, 'brand.example': 'www A nonsense' }, destination);
  expect([...unread, requests.length]).toEqual([2, expect.stringContaining('Nothing was uploaded'), 0]);
  const moved = await audit(sound, destination);
  expect([...moved, requests.length]).toEqual([2, expect.stringContaining('redirects to /elsewhere'), 1]);
});

test('a large estate goes in parts, and a refusal says how far it got', async () => {
  const { destination } = await siteThat([200, {}, { ...NONE, added: [] }], [409, {}, { error: 'No room.\x1b' }]);
  const zones = ['a.example', 'b.example'].map((origin) => {
    const nameOf = (index) => `${`${'x'.repeat(60)}.`.repeat(3)}h${index}.${origin}`;
    const records = Array.from({ length: 3000 }, (_, index) => ({ name: nameOf(index), type: 'A' }));
    return { origin, records, aliases: [], notes: [] };
  });
  const message = 'The upload failed after 1 of 2 zones. No room.\\027';
  expect(await upload(destination, zones)).toEqual({ ok: false, message });
});
