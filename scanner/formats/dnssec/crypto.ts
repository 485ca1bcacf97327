import { createPublicKey, type JsonWebKey, verify } from 'node:crypto';
import { LIMITS } from '../../limits.ts';

const base64 = (bytes: Buffer) => bytes.toString('base64url');

/** RFC 3110 2: the exponent's length in one byte, or in two after a zero; the exponent; the modulus. */
function rsaParts(key: Buffer): { exponent: Buffer; modulus: Buffer } {
  const [start, length] = key[0] === 0 && key.length >= 3 ? [3, key.readUInt16BE(1)] : [1, key[0] ?? 0];
  return { exponent: key.subarray(start, start + length), modulus: key.subarray(start + length) };
}

const rsa = (hash: string) => ({
  hash,
  isRsa: true,
  jwk(key: Buffer) {
    const { exponent, modulus } = rsaParts(key);
    return { kty: 'RSA', e: base64(exponent), n: base64(modulus) };
  },
});

const ecdsa = (hash: string, crv: string) => ({
  hash,
  jwk: (key: Buffer) => ({
    kty: 'EC',
    crv,
    x: base64(key.subarray(0, key.length / 2)),
    y: base64(key.subarray(key.length / 2)),
  }),
});

const eddsa = (crv: string) => ({ hash: null, jwk: (key: Buffer) => ({ kty: 'OKP', crv, x: base64(key) }) });

const SCHEMES: Record<number, { hash: string | null; isRsa?: boolean; jwk(key: Buffer): JsonWebKey }> = {
  5: rsa('sha1'),
  7: rsa('sha1'),
  8: rsa('sha256'),
  10: rsa('sha512'),
  13: ecdsa('sha256', 'P-256'),
  14: ecdsa('sha384', 'P-384'),
  15: eddsa('Ed25519'),
  16: eddsa('Ed448'),
};

export const isSupportedAlgorithm = (algorithm: number): boolean => algorithm in SCHEMES;

/** Nothing for other algorithms, whose keys have one size. */
export function rsaBits(algorithm: number, key: Buffer): number | undefined {
  if (!SCHEMES[algorithm]?.isRsa) return undefined;
  const { modulus } = rsaParts(key);
  const first = modulus.findIndex((byte) => byte !== 0);
  return first < 0 ? 0 : (modulus.length - first) * 8 - (Math.clz32(modulus.readUInt8(first)) - 24);
}

/** An RSA key can be made to cost seconds for each check. */
export function isTooCostly(algorithm: number, key: Buffer): boolean {
  const bits = rsaBits(algorithm, key);
  return (
    bits !== undefined && (bits > LIMITS.rsaModulusBits || rsaParts(key).exponent.length > LIMITS.rsaExponentBytes)
  );
}

/** A key that is no key verifies nothing. */
export function verifyBytes(algorithm: number, publicKey: Buffer, data: Buffer, signature: Buffer): boolean {
  const scheme = SCHEMES[algorithm];
  try {
    return (
      !!scheme &&
      verify(
        scheme.hash,
        data,
        { key: createPublicKey({ key: scheme.jwk(publicKey), format: 'jwk' }), dsaEncoding: 'ieee-p1363' },
        signature,
      )
    );
  } catch {
    return false;
  }
}
