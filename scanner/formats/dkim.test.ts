import { createPublicKey } from 'node:crypto';
import { expect, test } from 'vitest';
import { DKIM_KEYS } from '../lab/dkim-keys.ts';
import { parseDkim } from './dkim.ts';

const KEY = DKIM_KEYS.rsa2048;

test('one key is the same in both encodings, and with blanks in it', () => {
  const bare = createPublicKey({ key: Buffer.from(KEY, 'base64'), format: 'der', type: 'spki' }).export({
    format: 'der',
    type: 'pkcs1',
  });
  expect(parseDkim(`p=${bare.toString('base64')}`)).toEqual(
    parseDkim(`v=DKIM1; h=sha1:sha256; p = ${KEY.slice(0, 9)} ${KEY.slice(9)};`),
  );
  expect(parseDkim(`p=${KEY}`)).toMatchObject({ state: 'usable', type: 'rsa', bits: 2048 });
});

test.for([
  [`k=rsa; v=DKIM1; p=${KEY}`, 'does not start'],
  [`v=DKIM1 k=rsa; p=${KEY}`, 'does not start'],
  ['v=DKIM1; k=rsa', 'no p tag'],
  [`k=dsa; p=${KEY}`, 'unknown key type'],
  [`k=ed25519; p=${KEY}`, 'Ed25519 key of 294 bytes'],
  [`h=sha1; p=${KEY}`, 'SHA-256'],
  [`p=${KEY}; p=${KEY}`, 'twice'],
  ['p=-----BEGIN PUBLIC KEY-----', 'not base64'],
])('refuses case %#', ([text, problem]) => {
  expect(parseDkim(text).problem).toContain(problem);
});
