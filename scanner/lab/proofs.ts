import { once } from '../collections.ts';
import type { DnsRecord, Question } from '../dns/message.ts';
import { lineageOf, type Name, ROOT, under } from '../dns/name.ts';
import { compareNames } from '../formats/dnssec/canonical.ts';
import { type Evidence, evidenceIn } from '../formats/dnssec/denial.ts';
import { signaturesOver, Verifier } from '../formats/dnssec/verifier.ts';
import { hasName, named, recordSet } from './name-index.ts';
import type { LabZone, Sections } from './zone.ts';

const isProof = ({ type }: DnsRecord) => type === 'NSEC' || type === 'NSEC3';

/** One for each question, since a verifier hashes only so many names. */
let hasher = new Verifier(0);
const nsec3Hash: Verifier['nsec3Hash'] = (name, parameters) => hasher.nsec3Hash(name, parameters);
const chains = new WeakMap<LabZone, { record: DnsRecord; evidence: Evidence }[]>();

function chainOf(zone: LabZone) {
  return once(chains, zone, () =>
    zone.records
      .filter(isProof)
      .sort((a, b) => compareNames(a.name, b.name))
      .map((record) => ({ record, evidence: evidenceIn([record], zone.name, { nsec3Hash }) })),
  );
}

/** The one NSEC record that can be at a name or cover it, by binary search. */
function linkBefore<Link extends { record: DnsRecord }>(chain: Link[], name: Name): Link[] {
  let [low, high] = [0, chain.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (compareNames(chain[middle]?.record.name ?? name, name) <= 0) low = middle;
    else high = middle;
  }
  return chain.slice(low, high);
}

/** The NSEC or NSEC3 records about a name, its closest ancestor that exists, and that one's wildcard. */
function proofAbout(zone: LabZone, name: Name): DnsRecord[] {
  hasher = new Verifier(0);
  const chain = chainOf(zone);
  const isHashed = chain[0]?.record.type === 'NSEC3';
  const near = (subject: Name) => (isHashed ? chain : linkBefore(chain, subject));
  const matching = (subject: Name) =>
    near(subject).filter(({ record, evidence }) =>
      record.type === 'NSEC' ? record.name === subject : evidence.typesAt(subject),
    );
  const about = (subject: Name) => [
    ...matching(subject),
    ...near(subject).filter(({ evidence }) => evidence.gapOver(subject)),
  ];
  const exists = (subject: Name) => (isHashed ? matching(subject).length > 0 : hasName(zone.records, subject));

  const lineage = [...lineageOf(name), ROOT];
  const depth = lineage.findIndex(exists);
  const [nextCloser, encloser = zone.name] = [lineage[depth - 1], lineage[depth]];
  const subjects = nextCloser ? [nextCloser, under('*', encloser), ...(isHashed ? [encloser] : [])] : [name];
  return [...new Set(subjects.flatMap(about).map(({ record }) => record))];
}

/** A scan's hundreds of denials bring the same few sets. */
const signaturesByZone = new WeakMap<LabZone, Map<string, DnsRecord[]>>();

/** For a set at this name, or from a wildcard above it. */
function signaturesFor(zone: LabZone, { name, type }: DnsRecord): DnsRecord[] {
  const [, ...ancestors] = lineageOf(name);
  const owners = [name, ...ancestors.map((ancestor) => under('*', ancestor))];
  const owner = owners.find((each) => recordSet(zone.records, each, type).length > 0) ?? name;
  return signaturesOver(named(zone.records, owner), { name: owner, type }).map(({ record }) => ({ ...record, name }));
}

function withSignatures(zone: LabZone, section: DnsRecord[]): DnsRecord[] {
  const known = once(signaturesByZone, zone, () => new Map());
  const signed: DnsRecord[] = [];
  for (const [key, set] of Map.groupBy(section, ({ name, type }) => `${name} ${type}`))
    signed.push(...set, ...once(known, key, () => signaturesFor(zone, set[0] as DnsRecord)));
  return signed;
}

/** Adds what a question with the DO flag is owed (RFC 4035 3.1). */
export function withDnssec(zone: LabZone, { name, type }: Question, sections: Sections): Sections {
  if (!sections.authoritative || type === 'ANY') return sections;
  const { answer, authority } = sections;
  const isLiteral = answer.length > 0 && named(zone.records, name).length > 0;
  const proof = isLiteral ? [] : proofAbout(zone, name);
  return {
    ...sections,
    answer: withSignatures(zone, answer),
    authority: withSignatures(zone, [...authority, ...proof]),
  };
}
