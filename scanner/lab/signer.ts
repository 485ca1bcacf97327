// Signs zones that tests make up. Its keys come from the zone's name, so they are no secret.
// The zones in signed/ come from other signers, so that the validator is not only tested against this one.
import { createPrivateKey, createPublicKey, hash, type KeyObject, sign } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { once } from '../collections.ts';
import type { DnsRecord } from '../dns/message.ts';
import { absolute, isWithin, lineageOf, type Name } from '../dns/name.ts';
import { compareNames, signedData, signedLabelsOf } from '../formats/dnssec/canonical.ts';
import { type Key, keysIn } from '../formats/dnssec/keys.ts';
import { recordsIn } from './records.ts';

export interface Signing {
  /** From and until when signatures hold, in hours from now. */
  hours?: [from: number, until: number];
  /** Each label stands for another key. The first signs; the others are only published. */
  keys?: string[];
}

/** A PKCS#8 Ed25519 key, up to its 32-byte seed (RFC 8410 7). */
const ED25519_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');
const pairs = new Map<string, { key: Key; secret: KeyObject }>();

export function labKey(zone: Name, label = 'main'): { key: Key; secret: KeyObject } {
  return once(pairs, `${label} ${zone}`, () => {
    const secret = createPrivateKey({
      key: Buffer.concat([ED25519_HEADER, hash('sha256', `${label} ${zone}`, 'buffer')]),
      format: 'der',
      type: 'pkcs8',
    });
    const bytes = Buffer.from(createPublicKey(secret).export({ format: 'jwk' }).x ?? '', 'base64url');
    const [key] = keysIn(recordsIn(`@ DNSKEY 257 3 15 ${bytes.toString('base64')}`, zone));
    if (!key) throw new Error('The lab made a key that is none');
    return { key, secret };
  });
}

/** Labs that start one after another mostly sign the same sets. Times are whole minutes, so that those are equal. */
const signatures = new LRUCache<string, Buffer>({ max: 2000 });

function signatureOver(data: Buffer, secret: KeyObject): Buffer {
  // The data holds the signer's name and its key's tag.
  return once<string, Buffer>(signatures, hash('sha256', data), () => sign(null, data, secret));
}

export function signSet(zone: Name, set: DnsRecord[], { hours = [-24, 720], keys = [] }: Signing = {}): DnsRecord[] {
  const { key, secret } = labKey(zone, keys[0]);
  const [from, until] = hours.map((offset) => Math.floor(Date.now() / 60_000 + offset * 60) * 60);
  return set.slice(0, 1).flatMap(({ name, type, ttl }) => {
    const labels = signedLabelsOf(name);
    const heads = recordsIn(
      `${absolute(name)} ${ttl} RRSIG ${type} 15 ${labels} ${ttl} ${until} ${from} ${key.keyTag} ${absolute(zone)}`,
    );
    return heads.map((head) => ({
      ...head,
      data: Buffer.concat([head.data, signatureOver(signedData(head.data, { labels, originalTtl: ttl }, set), secret)]),
    }));
  });
}

/** Adds the keys, an NSEC chain and signatures (RFC 4035 2). */
export function signZone(zone: Name, unsigned: DnsRecord[], signing: Signing = {}): DnsRecord[] {
  const records = [...unsigned, ...(signing.keys ?? ['main']).map((label) => labKey(zone, label).key.record)];
  const cuts = new Set(records.filter(({ name, type }) => type === 'NS' && name !== zone).map(({ name }) => name));
  const own = records.filter(
    ({ name }) => isWithin(name, zone) && !lineageOf(name).some((above) => above !== name && cuts.has(above)),
  );
  const nodes = [...Map.groupBy(own, ({ name }) => name)].sort(([a], [b]) => compareNames(a, b));
  const chain = nodes.flatMap(([name, here], index) => {
    const types = [...new Set(here.map(({ type }) => type))].join(' ');
    return recordsIn(`${absolute(name)} NSEC ${absolute(nodes[index + 1]?.[0] ?? zone)} ${types} RRSIG NSEC`);
  });
  const signable = [...own, ...chain].filter(({ name, type }) => !cuts.has(name) || type === 'DS' || type === 'NSEC');
  const sets = Map.groupBy(signable, ({ name, type }) => `${name} ${type}`).values();
  return [...records, ...chain, ...sets.flatMap((set) => signSet(zone, set, signing))];
}
