import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytes, holds } from '../../tests/support/seeded.ts';
import { nameFromLabels } from '../dns/name.ts';
import { printRecord } from '../dns/rdata.ts';
import { parseZoneFile } from './zone-file.ts';
import { ZoneFileError } from './zone-tokens.ts';

const printed = (text, origin = 'shop.example') => parseZoneFile(text, origin).map(printRecord);

test('reads directives, brackets, comments, inherited owners and units', () => {
  const text = [
    '\uFEFF$TTL 1h30m',
    '@ IN SOA ns admin\\.dns ( 1 ; serial',
    '    4h 1h 2w 60 )',
    '\t60 in mx 10 Mail ; a comment',
    '$ORIGIN sub',
    'a IN 5 TXT "x;y" "q\\"\\255" bare',
    '*.b.other.example. TYPE1 \\# 4 C0000201',
  ].join('\r\n');
  expect(printed(text)).toEqual([
    'shop.example. 5400 IN SOA ns.shop.example. admin\\046dns.shop.example. 1 14400 3600 1209600 60',
    'shop.example. 60 IN MX 10 mail.shop.example.',
    'a.sub.shop.example. 5 IN TXT "x;y" "q\\"\\255" "bare"',
    '*.b.other.example. 5400 IN A 192.0.2.1',
  ]);
});

test.for([
  'RRSIG A 13 2 3600 20270101000000 20260101000000 7 shop.example. AQID',
  'NSEC3 1 1 0 - 2T7B4G4VSA5SMI47K61MV5BV1A22BOJR A RRSIG CAA TYPE1234',
  'NAPTR 1 2 "u" "E2U+sip" "!^.*$!sip:a@b!" .',
  'TLSA 3 1 1 ABCD',
])('prints %s as it was written', (data) => {
  expect(printed(`@ 1 ${data}`)).toEqual([`shop.example. 1 IN ${data}`]);
});

test.for([
  ['a A 192.0.2.300', '"192.0.2.300" is not an IPv4 address'],
  ['a MX mail', '"mail" is not a number from 0 to 65535'],
  ['a MX 10', 'a value is missing'],
  ['a A 192.0.2.1 extra', 'unexpected "extra" after the A data'],
  ['a AAA ::1', '"AAA" is not a record type'],
  ['a TXT "open', 'a quoted string is not closed'],
  ['a SOA ( b c', 'a "(" is not closed'],
  ['a..b A 192.0.2.1', '"a..b" has an empty label'],
  [`a TXT "${'x'.repeat(256)}"`, 'a string holds at most 255 bytes, and this one has 256'],
  ['$INCLUDE /etc/passwd', '$INCLUDE is not supported'],
])('names line and cause for %s', ([line, cause]) => {
  expect(() => printed(`; first line\n${line}`)).toThrow(`line 2: ${cause}`);
});

test('a relative name needs an origin', () => {
  expect(() => parseZoneFile('www A 192.0.2.1')).toThrow('no origin is set');
});

test('printing, then parsing, gives the same record', () => {
  const name = fc.array(bytes({ minLength: 1, maxLength: 12 }), { maxLength: 4 }).map(nameFromLabels);
  const type = fc.constantFrom('A', 'AAAA', 'TXT', 'CAA', 'DS', 'DNSKEY', 'HINFO', 'NSEC3PARAM', 'TLSA', 'TYPE999');
  const short = fc.array(fc.nat(3), { maxLength: 16 }).map(Buffer.from);
  return holds(
    fc.property(fc.record({ name, type, ttl: fc.nat(), data: fc.oneof(bytes({ maxLength: 20 }), short) }), (parts) => {
      expect(parseZoneFile(printRecord({ ...parts, class: 1 }))).toEqual([{ ...parts, class: 1, line: 1 }]);
    }),
    2000,
  );
});

test('any text gives records or a ZoneFileError', () => {
  const word = fc.constantFrom(
    ...'@ a . \\ \\# \\999 " ( ) ; \n 1 1h IN A TXT SOA NSEC RRSIG CAA $TTL $ORIGIN 99999999999 é'.split(' '),
  );
  return holds(
    fc.property(fc.array(word, { maxLength: 12 }), (words) => {
      try {
        return Array.isArray(printed(words.join(' ')));
      } catch (error) {
        return error instanceof ZoneFileError;
      }
    }),
    3000,
  );
});
