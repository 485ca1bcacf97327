import { hash } from 'node:crypto';
import type { DnsRecord } from '../../dns/message.ts';
import { nameToWire } from '../../dns/name.ts';
import { type Rdata, read } from '../../dns/rdata.ts';
import { uintBytes } from '../../dns/reader.ts';
import { isSupportedAlgorithm, rsaBits } from './crypto.ts';

export interface Key extends Rdata<'DNSKEY'> {
  record: DnsRecord;
  keyTag: number;
  /** The SEP flag: a hint that a DS points here, which validation ignores. */
  isKeySigning: boolean;
  isRevoked: boolean;
  /** RSA only. */
  bits: number | undefined;
}

export type Ds = Rdata<'DS'>;

const ZONE_KEY = 0x100;
const REVOKED = 0x80;
const SEP = 1;
const PROTOCOL = 3;

/** RFC 4034 appendix B. Two keys can have the same tag. */
function keyTagOf(data: Buffer): number {
  const sum = data.reduce((total, byte, index) => total + (index % 2 === 0 ? byte << 8 : byte), 0);
  return (sum + (sum >>> 16)) & 0xffff;
}

/** The zone keys among these records. No other DNSKEY may verify anything (RFC 4034 2.1.1). */
export function keysIn(records: DnsRecord[]): Key[] {
  return records.flatMap((record) => {
    const fields = read(record, 'DNSKEY');
    if (!fields || !(fields.flags & ZONE_KEY) || fields.protocol !== PROTOCOL) return [];
    const { flags, algorithm, publicKey } = fields;
    return {
      ...fields,
      record,
      keyTag: keyTagOf(record.data),
      isKeySigning: !!(flags & SEP),
      isRevoked: !!(flags & REVOKED),
      bits: rsaBits(algorithm, publicKey),
    };
  });
}

export const SHA1_DIGEST = 1;
const SHA256_DIGEST = 2;
const DIGESTS: Record<number, string> = { [SHA1_DIGEST]: 'sha1', [SHA256_DIGEST]: 'sha256', 4: 'sha384' };

const digestOf = ({ record }: Key, name: string): Buffer =>
  hash(name, Buffer.concat([nameToWire(record.name), record.data]), 'buffer');

export function dsMatches(ds: Ds, key: Key): boolean {
  const name = DIGESTS[ds.digestType];
  return !!name && ds.keyTag === key.keyTag && ds.algorithm === key.algorithm && digestOf(key, name).equals(ds.digest);
}

export function dsRecordFor(key: Key): DnsRecord {
  const data = Buffer.concat([
    uintBytes(key.keyTag, 2),
    Buffer.of(key.algorithm, SHA256_DIGEST),
    digestOf(key, 'sha256'),
  ]);
  return { ...key.record, type: 'DS', data };
}

/** Those that a validator goes by: supported ones, and SHA-1 only where there is nothing better (RFC 4509 3). */
export function usableDs(all: Ds[]): Ds[] {
  const supported = all.filter(({ algorithm, digestType }) => isSupportedAlgorithm(algorithm) && digestType in DIGESTS);
  const strong = supported.filter(({ digestType }) => digestType !== SHA1_DIGEST);
  return strong.length > 0 ? strong : supported;
}
