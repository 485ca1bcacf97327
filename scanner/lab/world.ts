import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../collections.ts';
import { type DnsRecord, sameRecord } from '../dns/message.ts';
import { lineageOf, type Name, parseName, ROOT } from '../dns/name.ts';
import { dsRecordFor } from '../formats/dnssec/keys.ts';
import { parseZoneFile } from '../zones/readers/zone-file.ts';
import { DKIM_KEYS, dkimRecord } from './dkim-keys.ts';
import { addressRecords, HOSTS, type HostLabel, PROVIDER } from './hosts.ts';
import type { MailServerSpecs } from './mail.ts';
import { type OutsideSpec, outsideZones } from './outside.ts';
import { recordsIn } from './records.ts';
import { labKey, type Signing, signZone } from './signer.ts';
import type { Page } from './web.ts';
import type { LabZone } from './zone.ts';

/** A domain, stated as its differences from a healthy one. */
export interface DomainSpec {
  /** Zone text. Each set in it replaces the healthy set of that name and type. */
  records?: string;
  /** Healthy sets to remove, such as `@ MX`. */
  drop?: string[];
  /** The domain that delegates it, if not a registry. */
  parent?: Name;
  /** The hosts that serve it. */
  servers?: HostLabel[];
  /** Its NS names, if they are not those of `servers`. */
  ns?: Name[];
  /** The registry's NS names, if they are not the zone's. */
  registryNs?: Name[];
  /** Zone text that the registry holds beside the delegation. */
  glue?: string;
  /** Zone text that replaces sets on the host `stale` alone. */
  stale?: string;
  /** Single records to remove and add after all that, as a fix does. */
  edits?: { remove: string; add: string };
  /** What `https://mta-sts.<domain>` serves as the policy. */
  stsPolicy?: Page;
  /** Signed by default. `presigned` names a file in signed/, which is then served in place of all the above. */
  dnssec?: false | (Signing & { presigned?: string });
  /** How the host `stale` signs, if not like the others. */
  staleDnssec?: false | Signing;
  /** Zone text for the registry's DS records, if they are not the fitting ones. */
  ds?: string;
}

export interface WorldSpec {
  domains: Record<Name, DomainSpec>;
  /** Zone text for other parties' zones, which start empty and are unsigned, or to add to a top-level zone. */
  others?: Record<Name, string>;
  /** How the top-level zones are signed. */
  registrySigning?: false | Signing;
  /** Front pages over plain HTTP by host, where `*` stands for any other, and over HTTPS by URL. */
  pages?: Record<string, Page>;
  /** Mail servers beside the sound ones at the usual addresses, or in their place. They start with the lab. */
  mailServers?: MailServerSpecs;
  /** When the web host's certificate ends. Left out, it never does. */
  webCertificateEnds?: Date;
  /** With this, the outside services exist and are switched on. */
  outside?: OutsideSpec;
}

const soa = (primary: Name, serial = 2026010101) => `@ SOA ${primary}. hostmaster ${serial} 4h 1h 2w 1h`;
const nsRecords = (owner: string, names: Name[]) => names.map((name) => `${owner} NS ${name}.`).join('\n');

const healthyZone = (domain: Name) => `
  @       A     192.0.2.80
  @       AAAA  2001:db8::80
  www     A     192.0.2.80
  www     AAAA  2001:db8::80
  @       MX    10 mail
  mail    A     192.0.2.25
  mail    AAAA  2001:db8::25
  @       TXT   "v=spf1 mx -all"
  _dmarc  TXT   "v=DMARC1; p=reject; rua=mailto:dmarc@${domain}"
  ${dkimRecord('selector1', DKIM_KEYS.rsa2048)}
  @       CAA   0 issue "letsencrypt.org"
  @       CAA   0 iodef "mailto:security@${domain}"
`;

/** Zone text in source code is indented, so here a leading blank does not mean "the same owner". */
const parse = (origin: Name, ...texts: string[]): DnsRecord[] =>
  recordsIn(['$TTL 1h', ...texts].join('\n').replace(/^[ \t]+/gm, ''), origin);

function overlay(base: DnsRecord[], changes: DnsRecord[], dropped: string[] = []): DnsRecord[] {
  const setOf = ({ name, type }: DnsRecord) => `${name} ${type}`;
  const replaced = new Set([...changes.map(setOf), ...dropped]);
  return [...base.filter((record) => !replaced.has(setOf(record))), ...changes];
}

const serversOf = ({ servers = ['ns1', 'ns2'] }: DomainSpec): HostLabel[] => servers;
const nsOf = (spec: DomainSpec): Name[] => spec.ns ?? serversOf(spec).map((label) => HOSTS[label].name);

/** A domain's records, before signing. */
export function statedRecords(name: Name, spec: DomainSpec, baseline = healthyZone(name)): DnsRecord[] {
  const ns = nsOf(spec);
  const dropped = spec.drop?.map((set) => set.replace(/^\S+/, (owner) => parseName(owner, name)));
  const stated = overlay(
    parse(name, soa(ns[0] ?? name), nsRecords('@', ns), baseline),
    parse(name, spec.records ?? ''),
    dropped,
  );
  const removed = parse(name, spec.edits?.remove ?? '');
  return [
    ...stated.filter((record) => !removed.some((each) => sameRecord(each, record))),
    ...parse(name, spec.edits?.add ?? ''),
  ];
}

export const labDs = (zone: Name, label?: string): DnsRecord => dsRecordFor(labKey(zone, label).key);

/** The zone as it is served, and the DS records that go with it. */
function secured(
  name: Name,
  records: DnsRecord[],
  dnssec: DomainSpec['dnssec'] = {},
): { records: DnsRecord[]; ds: DnsRecord[] } {
  if (!dnssec) return { records, ds: [] };
  if (!dnssec.presigned) return { records: signZone(name, records, dnssec), ds: [labDs(name, dnssec.keys?.[0])] };
  const all = parseZoneFile(readFileSync(join(import.meta.dirname, 'signed', `${dnssec.presigned}.zone`), 'utf8'));
  return { records: all.filter(({ type }) => type !== 'DS'), ds: all.filter(({ type }) => type === 'DS') };
}

/** Builds every zone, from the domains up to the root, and says which host serves which. */
export function buildWorld({
  domains,
  others = {},
  registrySigning = {},
  outside,
}: WorldSpec): Map<HostLabel, LabZone[]> {
  const served = new Map<HostLabel, LabZone[]>([['resolver', []]]);
  const registries = new Map<Name, DnsRecord[]>();
  const children = new Map<Name, DnsRecord[]>();
  const serve = (label: HostLabel, name: Name, records: DnsRecord[]) =>
    once(served, label, () => []).push({ name, records });
  const register = (name: Name, records: DnsRecord[]) =>
    once(registries, lineageOf(name).at(-1) ?? name, () => []).push(...records);

  function addDomain(name: Name, spec: DomainSpec, baseline?: string) {
    const stated = [...statedRecords(name, spec, baseline), ...(children.get(name) ?? [])];
    const { records, ds } = secured(name, stated, spec.dnssec);
    const stale = () => {
      const old = overlay(stated, parse(name, soa(nsOf(spec)[0] ?? name, 2025010101), spec.stale ?? ''));
      return secured(name, old, spec.staleDnssec ?? spec.dnssec).records;
    };
    for (const label of serversOf(spec)) serve(label, name, label === 'stale' ? stale() : records);
    const delegation = parse(name, nsRecords('@', spec.registryNs ?? nsOf(spec)), spec.glue ?? '', spec.ds ?? '');
    const atParent = spec.ds === undefined ? [...delegation, ...ds] : delegation;
    if (spec.parent) once(children, spec.parent, () => []).push(...atParent);
    else register(name, atParent);
  }

  const addOther = (name: Name, records: string, glue?: string) =>
    addDomain(name, { servers: ['provider'], dnssec: false, records, glue }, '');
  addOther(PROVIDER, Object.values(HOSTS).map(addressRecords).join('\n'), addressRecords(HOSTS.provider));
  const fixed = { 'root-servers.net': `a A ${HOSTS.root.v4}`, ...(outside && outsideZones(outside)) };
  for (const [name, records] of Object.entries({ ...fixed, ...others })) {
    if (name.includes('.')) addOther(name, records);
    else register(name, parse(name, records));
  }
  // A zone is signed with its children's DS records in it.
  const childrenFirst = Object.entries(domains).sort(([a], [b]) => lineageOf(b).length - lineageOf(a).length);
  for (const [name, spec] of childrenFirst) addDomain(name, spec);

  const { root, registry } = HOSTS;
  const rootRecords = parse(
    ROOT,
    soa(root.name),
    nsRecords('@', [root.name]),
    addressRecords(root),
    addressRecords(registry),
  );
  for (const [name, delegations] of registries) {
    const ns = parse(name, nsRecords('@', [registry.name]));
    const { records, ds } = secured(name, [...parse(name, soa(registry.name)), ...ns, ...delegations], registrySigning);
    serve('registry', name, records);
    rootRecords.push(...ns, ...ds);
  }
  serve('root', ROOT, signZone(ROOT, rootRecords));
  return served;
}
