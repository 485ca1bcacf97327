import { firstOfEach } from '../../collections.ts';
import type { Exchange } from '../../dns/exchange.ts';
import { failureOf, isFailed, type Lookup, proofOf, recordsOf } from '../../dns/lookup.ts';
import type { DnsRecord } from '../../dns/message.ts';
import { type Name, ROOT } from '../../dns/name.ts';
import { printRdata, targetsIn, txtString } from '../../dns/rdata.ts';
import { isSpf } from '../../formats/spf/select.ts';
import { apexMx } from '../apex.ts';
import { caaClimb } from '../certificates/caa.ts';
import { type Gatherer, orWhyNot, type Scan, Unavailable } from '../gatherer.ts';
import { dmarcWalk } from '../mail/dmarc.ts';
import { mailHosts } from '../mail/mail-hosts.ts';
import { tlsReportRecords } from '../mail/mail-policies.ts';
import { mailRole } from '../mail/mail-role.ts';
import { spf } from '../mail/spf.ts';
import { nameServers } from '../name-servers/name-servers.ts';
import { forEachIn } from '../source.ts';
import { serviceTargets } from './dead-ends.ts';
import { type RegistrationStatus, registrationStatusAlong, registrationStatusOf } from './registration-status.ts';
import { services } from './services.ts';
import { subzones } from './subzones.ts';

export type DependencyKind = 'name-server' | 'mail-server' | 'service' | 'spf' | 'reports';

interface Pointer {
  kind: DependencyKind;
  target: Name;
  /** The records that name the target, and the exchanges that gave them. */
  records: DnsRecord[];
  evidence: Exchange[];
  /** Of the target, if the scan has made one. */
  lookup?: Lookup;
}

export type Dependency = Pointer & { registrationStatus: RegistrationStatus };

const naming = (records: DnsRecord[], type: 'NS' | 'MX', target: Name) =>
  records.filter((record) => targetsIn([record], type)[0] === target);

async function serverPointers({ need, file, target }: Scan): Promise<Pointer[]> {
  // A file's name servers are all judged at its apex.
  if (file && target.name !== target.zone) return [];
  const [{ hosts, hostsLeftOut, delegated, own, referral }, below] = await Promise.all([
    need(nameServers),
    orWhyNot(need(subzones)),
  ]);
  const servers = [...hosts, ...hostsLeftOut.map((name) => ({ name, lookups: [] }))];
  const apex = { servers, records: own.length > 0 ? own : delegated, referral };
  return [apex, ...(below instanceof Unavailable ? [] : below.zones)].flatMap(({ servers, records, referral }) =>
    servers.map(({ name, lookups }) => ({
      kind: 'name-server' as const,
      target: name,
      records: naming(records, 'NS', name),
      evidence: [referral],
      lookup: lookups[0],
    })),
  );
}

async function mailPointers({ need }: Scan): Promise<Pointer[]> {
  const [{ mx, hosts }, lookedUp] = await Promise.all([need(mailRole), need(mailHosts)]);
  return hosts.map((name) => ({
    kind: 'mail-server',
    target: name,
    records: naming(recordsOf(mx), 'MX', name),
    evidence: proofOf([mx]),
    lookup: lookedUp.find((host) => host.name === name)?.lookups[0],
  }));
}

async function servicePointers({ need }: Scan): Promise<Pointer[]> {
  return (await need(serviceTargets)).map(({ target, records, service, lookup }) => ({
    kind: 'service',
    target,
    records,
    evidence: proofOf([service]),
    lookup,
  }));
}

/** A term with a macro cannot be followed, but its fixed end still names a domain. */
async function spfPointers({ need }: Scan): Promise<Pointer[]> {
  const { tree, known } = await need(spf);
  return tree.steps.flatMap(({ term, node, target, state, lookups }) => {
    const name = state === 'macro' ? /\}[^.}]*\.([a-z\d_.-]+?)\.?(\/[\d/]+)?$/i.exec(term.text)?.[1] : target;
    const holder = known.get(`${node.domain} TXT`);
    if (!name || !holder || /^[-~?]/.test(term.text)) return [];
    const records = recordsOf(holder).filter(isSpf);
    return [
      { kind: 'spf' as const, target: name.toLowerCase(), records, evidence: proofOf([holder]), lookup: lookups[0] },
    ];
  });
}

async function reportPointers({ need }: Scan): Promise<Pointer[]> {
  const [{ own }, tls, { deciding }] = await Promise.all([need(dmarcWalk), need(tlsReportRecords), need(caaClimb)]);
  return [own.lookup, tls, ...(deciding ? [deciding] : [])].flatMap((lookup) =>
    recordsOf(lookup).flatMap((record) => {
      const text = (record.type === 'TXT' ? txtString(record) : printRdata(record)).toLowerCase();
      if (!/^v\s*=\s*(dmarc1|tlsrptv1)|^\d+ iodef /.test(text)) return [];
      const hosts = text.matchAll(/(?:mailto:[^@\s,;]{1,64}@|https:\/\/)([a-z\d.-]{1,253})(?=$|[\s,;!/:"?])/g);
      return [...hosts].map(([, host = '']) => ({
        kind: 'reports' as const,
        target: host.replace(/\.$/, ''),
        records: [record],
        evidence: proofOf([lookup]),
      }));
    }),
  );
}

async function statusBehind(scan: Scan, { target, lookup }: Pointer): Promise<RegistrationStatus> {
  if (!lookup) return registrationStatusOf(scan, target);
  // Where a zone's own servers are to blame, its registry has delegated it.
  if (isFailed(lookup) && !lookup.brokenZone && !lookup.isLoop) return { state: 'unknown', reason: failureOf(lookup) };
  return registrationStatusAlong(scan, lookup);
}

export const dependencyOf = async (scan: Scan, pointer: Pointer): Promise<Dependency> => ({
  ...pointer,
  registrationStatus: await statusBehind(scan, pointer),
});

/** The names that the domain's records put their trust in, other than through an alias. */
export const dependencies: Gatherer<Dependency[]> = async (scan) => {
  const sources = scan.extent?.isServersOnly
    ? [serverPointers]
    : [serverPointers, mailPointers, servicePointers, spfPointers, reportPointers];
  const groups = sources.map(async (source) => {
    const pointers = firstOfEach(await source(scan), ({ target, records }) => `${target} ${records[0]?.name}`);
    const named = pointers.filter(({ target }) => target !== ROOT);
    return forEachIn(scan, named, (pointer) => dependencyOf(scan, pointer));
  });
  return [...(await Promise.all(groups)).flat(), ...(scan.listed?.mailServers ?? [])];
};

/** The look-ups of the records that hold those names. Where one failed, some are not known. */
export const dependencySources: Gatherer<Lookup[]> = async ({ need }) => {
  const [mx, { lookup, known }, { own }, tls, caa, announced] = await Promise.all([
    need(apexMx),
    need(spf),
    need(dmarcWalk),
    need(tlsReportRecords),
    need(caaClimb),
    need(services),
  ]);
  const included = [...known.values()].filter(({ type }) => type === 'TXT');
  return [mx, lookup, own.lookup, ...included, tls, ...caa.lookups, ...announced.map((service) => service.lookup)];
};

/** Says so if delegations could not be seen or were left out, and with them their servers. */
export const delegationsGap: Gatherer<string | undefined> = async ({ need }) => {
  const below = await orWhyNot(need(subzones));
  return below instanceof Unavailable ? below.message : below.gap;
};
