import { expect, test } from 'vitest';
import { digCommand } from './dig.ts';
import { edns, query } from './exchange.ts';
import { nameFromLabels } from './name.ts';

const dig = (question, more = {}) =>
  digCommand({ server: { address: '192.0.2.1' }, transport: 'udp', query: question, ...more });

test('repeats the question as it was asked', () => {
  expect(dig(query('shop.example', 'MX'))).toBe('dig @192.0.2.1 shop.example. MX +norecurse +dnssec');
  expect(dig(query('shop.example', 'SOA', { edns: undefined }), { transport: 'tcp' })).toBe(
    'dig @192.0.2.1 shop.example. SOA +norecurse +tcp +noedns',
  );
  expect(dig(query('shop.example', 'SOA', { flags: ['rd'], edns: edns({ version: 1 }) }))).toBe(
    'dig @192.0.2.1 shop.example. SOA +edns=1 +noednsnegotiation +nocookie',
  );
});

test('a hostile name stays one harmless word', () => {
  const name = nameFromLabels([Buffer.from("-f'$(x) ;"), Buffer.from('*')]);
  expect(dig(query(name, 'A'))).toContain(" -q '-f\\039\\036\\040x\\041\\032\\059.*.' A ");
});
