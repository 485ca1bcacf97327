import { type DnsRecord, sameRecord } from '../dns/message.ts';
import { lineageOf, type Name, parseName, ROOT } from '../dns/name.ts';
import { parseZoneFile } from '../formats/zone-file.ts';
import { once } from '../memo.ts';
import { DKIM_KEYS, dkimRecord } from './dkim-keys.ts';
import { addressRecords, HOSTS, type HostLabel, PROVIDER } from './hosts.ts';
import type { Page } from './web.ts';
import type { LabZone } from './zone.ts';

/** A domain, stated as its differences from a healthy one. */
export interface DomainSpec {
  /** Zone text. Each set in it replaces the healthy set of that name and type. */
  records?: string;
  /** Healthy sets to remove, such as `@ MX`. */
  drop?: string[];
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
}

export interface WorldSpec {
  domains: Record<Name, DomainSpec>;
  /** Zone text for other parties' zones, which start empty, or to add to a top-level zone. */
  others?: Record<Name, string>;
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
  parseZoneFile(['$TTL 1h', ...texts].join('\n').replace(/^[ \t]+/gm, ''), origin);

function overlay(base: DnsRecord[], changes: DnsRecord[], dropped: string[] = []): DnsRecord[] {
  const setOf = ({ name, type }: DnsRecord) => `${name} ${type}`;
  const replaced = new Set([...changes.map(setOf), ...dropped]);
  return [...base.filter((record) => !replaced.has(setOf(record))), ...changes];
}

/** Builds every zone, from the domains up to the root, and says which host serves which. */
export function buildWorld({ domains, others = {} }: WorldSpec): Map<HostLabel, LabZone[]> {
  const served = new Map<HostLabel, LabZone[]>([['resolver', []]]);
  const registries = new Map<Name, DnsRecord[]>();
  const serve = (label: HostLabel, name: Name, records: DnsRecord[]) =>
    once(served, label, () => []).push({ name, records });
  const register = (name: Name, records: DnsRecord[]) =>
    once(registries, lineageOf(name).at(-1) ?? name, () => []).push(...records);

  function addDomain(name: Name, spec: DomainSpec, baseline = '') {
    const { servers = ['ns1', 'ns2'], ns = servers.map((label) => HOSTS[label].name), registryNs = ns } = spec;
    const [primary = name] = ns;
    const dropped = spec.drop?.map((set) => set.replace(/^\S+/, (owner) => parseName(owner, name)));
    const stated = overlay(
      parse(name, soa(primary), nsRecords('@', ns), baseline),
      parse(name, spec.records ?? ''),
      dropped,
    );
    const removed = parse(name, spec.edits?.remove ?? '');
    const records = [
      ...stated.filter((record) => !removed.some((each) => sameRecord(each, record))),
      ...parse(name, spec.edits?.add ?? ''),
    ];
    const stale = overlay(records, parse(name, soa(primary, 2025010101), spec.stale ?? ''));
    for (const label of servers) serve(label, name, label === 'stale' ? stale : records);
    register(name, parse(name, nsRecords('@', registryNs), spec.glue ?? ''));
  }

  const everyHost = Object.values(HOSTS).map(addressRecords).join('\n');
  addDomain(PROVIDER, { servers: ['provider'], records: everyHost, glue: addressRecords(HOSTS.provider) });
  for (const [name, records] of Object.entries({ 'root-servers.net': `a A ${HOSTS.root.v4}`, ...others })) {
    if (name.includes('.')) addDomain(name, { servers: ['provider'], records });
    else register(name, parse(name, records));
  }
  for (const [name, spec] of Object.entries(domains)) addDomain(name, spec, healthyZone(name));

  const { root, registry } = HOSTS;
  for (const [name, records] of registries) {
    serve('registry', name, [...parse(name, soa(registry.name), nsRecords('@', [registry.name])), ...records]);
  }
  const delegations = [...registries.keys()].map((name) => nsRecords(`${name}.`, [registry.name]));
  serve(
    'root',
    ROOT,
    parse(
      ROOT,
      soa(root.name),
      nsRecords('@', [root.name]),
      ...delegations,
      addressRecords(root),
      addressRecords(registry),
    ),
  );
  return served;
}
