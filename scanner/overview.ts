// The facts that a report draws, whether or not anything is wrong with them.

import { chainOverview } from './checks/dnssec/chain-overview.ts';
import { recordsOf } from './dns/lookup.ts';

import { allowedIssuers, parseCaa } from './formats/caa.ts';

import { spfRowsOf } from './formats/spf/rows.ts';
import { caaClimb } from './gather/caa.ts';
import { dkim } from './gather/dkim.ts';
import { dmarcInEffect, dmarcWalk } from './gather/dmarc.ts';
import { dnssec } from './gather/dnssec.ts';
import type { Gatherer } from './gather/gatherer.ts';
import { mailRole } from './gather/mail-role.ts';
import { spf } from './gather/spf.ts';
import { LIMITS } from './limits.ts';
import type { Overview } from './report/overview.ts';

/** Each gives its part, or nothing where that is absent or not known. */
export const OVERVIEWS: Gatherer<Overview>[] = [
  async ({ need, domain }) => ({ dnssec: chainOverview(await need(dnssec), domain) }),
  async ({ need }) => {
    const { sends, receives, providers, mx, txt } = await need(mailRole);
    if (mx.status === 'failed' || txt.status === 'failed') return {};
    return { mail: { sends, receives, providers: providers.map(({ name }) => name) } };
  },
  async ({ need }) => {
    const { tree } = await need(spf);
    return tree.root.terms.length > 0
      ? { spf: { lookups: tree.lookupCount, isCutShort: tree.isCutShort, rows: spfRowsOf(tree.root) } }
      : {};
  },
  async ({ need }) => {
    const dmarc = dmarcInEffect(await need(dmarcWalk));
    return dmarc ? { dmarc } : {};
  },
  async ({ need }) => {
    const keys = (await need(dkim)).keys.flatMap(({ name, key }) =>
      key.state === 'usable' ? [{ name, type: key.type, bits: key.bits }] : [],
    );
    return keys.length > 0 ? { dkim: keys } : {};
  },
  async ({ need }) => {
    const { deciding } = await need(caaClimb);
    if (deciding?.status === 'failed') return {};
    const properties = deciding ? recordsOf(deciding).map(parseCaa) : [];
    const issuers = (certificate: 'plain' | 'wildcard') => {
      const allowed = allowedIssuers(properties, certificate);
      return allowed === 'any' ? allowed : allowed.slice(0, LIMITS.namesPerFinding);
    };
    return { caa: { issuers: issuers('plain'), wildcardIssuers: issuers('wildcard') } };
  },
];
