import { networks } from '../dns/address.ts';
import type { Name } from '../dns/name.ts';
import { QUIRKS } from './quirks.ts';
import type { Traits } from './server.ts';

/** The documentation ranges (RFC 5737, RFC 3849). No packet goes to them: the lab routes them to loopback. */
export const LAB_NETWORKS = networks('192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32');

export const PROVIDER: Name = 'dnshost.example';

export interface LabHost {
  name: Name;
  v4: string;
  v6: string;
  traits: Traits;
}

function host(label: string, v4: string, traits: Traits = {}): LabHost {
  const [network, , , last] = v4.split('.');
  return { name: `${label}.${PROVIDER}`, v4, v6: `2001:db8:${network}::${last}`, traits };
}

const quirky = Object.entries(QUIRKS).map(([label, traits], index) => [
  label,
  host(label, `203.0.113.${100 + index}`, traits),
]);

export const HOSTS = {
  root: host('root', '192.0.2.1'),
  registry: host('registry', '192.0.2.2'),
  provider: host('provider', '192.0.2.3'),
  resolver: host('resolver', '192.0.2.53', { recurses: true }),
  ns1: host('ns1', '198.51.100.1'),
  ns2: host('ns2', '203.0.113.2'),
  ns3: host('ns3', '198.51.100.3'),
  /** Serves a domain's `stale` records. */
  stale: host('stale', '203.0.113.4'),
  ...(Object.fromEntries(quirky) as Record<keyof typeof QUIRKS, LabHost>),
};

export type HostLabel = keyof typeof HOSTS;

export const addressRecords = ({ name, v4, v6 }: LabHost): string => `${name}. A ${v4}\n${name}. AAAA ${v6}`;
