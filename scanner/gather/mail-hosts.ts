import { type Lookup, recordsOf } from '../dns/lookup.ts';
import { type Name, under } from '../dns/name.ts';
import { addressesIn } from '../dns/rdata.ts';
import { LIMITS } from '../limits.ts';
import type { Gatherer } from './gatherer.ts';
import { mailRole } from './mail-role.ts';
import { type Protection, trust } from './trust.ts';

export interface MailHost {
  name: Name;
  /** Its A and AAAA look-ups. */
  lookups: Lookup[];
  addresses: string[];
}

export const mailHosts: Gatherer<MailHost[]> = async ({ need, resolver }) => {
  const { hosts } = await need(mailRole);
  return Promise.all(
    hosts.slice(0, LIMITS.mailHosts).map(async (name) => {
      const lookups = await Promise.all([resolver.lookup(name, 'A'), resolver.lookup(name, 'AAAA')]);
      return { name, lookups, addresses: addressesIn(lookups.flatMap(recordsOf)) };
    }),
  );
};

export interface MailTlsa {
  lookup: Lookup;
  protection: Protection;
  /** That of the MX records which lead to it. */
  mxProtection: Protection;
}

/** RFC 7672 2.2: each mail server's TLSA records stand in that server's own zone, and count only if MX validates too. */
export const mailTlsa: Gatherer<MailTlsa[]> = async ({ need, resolver }) => {
  const [{ hosts, mx }, chain] = await Promise.all([need(mailRole), need(trust)]);
  if (hosts.length === 0) return [];
  const ofMx = chain.protectionOf(mx);
  return Promise.all(
    hosts.slice(0, LIMITS.mailHosts).map(async (host) => {
      const lookup = await resolver.lookup(under('_25._tcp', host), 'TLSA');
      const [protection, mxProtection] = await Promise.all([chain.protectionOf(lookup), ofMx]);
      return { lookup, protection, mxProtection };
    }),
  );
};
