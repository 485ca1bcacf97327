import { expect, test } from 'vitest';
import { networks } from '../dns/address.ts';
import { admit } from './guard.ts';

// The guard is a pure function: nothing here opens a socket.
const verdict = (address, { allowed = '', ...server } = {}) =>
  admit({ name: 'ns.example', address, ...server }, 'udp', {
    allowedNetworks: networks(allowed),
    route: (endpoint) => endpoint,
  });

const words = (text) => text.trim().split(/\s+/);

test.for(
  words(`
  0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.1 169.254.169.254 172.16.0.1 172.31.255.255
  192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1
  255.255.255.255 :: ::1 ::a00:1 ::8.8.8.8 ::ffff:127.0.0.1 ::ffff:8.8.8.8 64:ff9b::a00:1 64:ff9b:1::1 100::1 2001::1
  2001:2::1 2001:db8::1 2002:7f00:1:: 2002:a9fe:a9fe::1 3fff::1 4000::1 5f00::1 fc00::1 fd00:ec2::254 fe80::1 ff02::1
  2600::1%eth0 0x7f.1 2130706433 010.0.0.1 8.8.8 localhost example.com`),
)('refuses %s', (address) => {
  expect(verdict(address).kind).toBe('not-public');
});

test.for(
  words(
    '1.1.1.1 100.128.0.1 172.32.0.1 198.20.0.1 223.255.255.255 2001:500:2::c 2600::1 64:ff9b::808:808 2002:808:808::1',
  ),
)('admits %s, as the very address that was judged', (address) => {
  expect(verdict(address)).toEqual({ host: address, port: 53 });
});

test('an allowed network counts as public, and no other does', () => {
  const allowed = '10.1.0.0/16 fd00::/64';
  expect(
    ['10.1.2.3', 'fd00::5', '10.2.0.1', '::ffff:10.1.2.3'].map((address) => 'host' in verdict(address, { allowed })),
  ).toEqual([true, true, false, false]);
});

test('a server that the operator configured passes', () => {
  expect(verdict('10.0.0.53', { configured: true, port: 5353 })).toEqual({ host: '10.0.0.53', port: 5353 });
});
