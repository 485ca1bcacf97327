import type { DnsRecord } from '../../dns/message.ts';
import { labelsOf, lineageOf, type Name } from '../../dns/name.ts';
import { txtString } from '../../dns/rdata.ts';
import { parseDmarc } from './record.ts';

const psdOf = (record: DnsRecord): string | undefined =>
  parseDmarc(txtString(record))
    .tags.get('psd')
    ?.toLowerCase()
    .match(/^[yn]$/)?.[0];

const MOST_LABELS_WALKED = 7;

/** RFC 9989 4.10: the names whose `_dmarc` records are read, at most eight. */
export function treeWalkNames(domain: Name): Name[] {
  return lineageOf(domain).filter((name) => name === domain || labelsOf(name).length <= MOST_LABELS_WALKED);
}

/** One name of the walk. A name with several DMARC records counts as having none. */
export interface WalkStep {
  name: Name;
  records: DnsRecord[];
}

/** The steps that have a record, as far as the first that ends the walk with a `psd` tag. */
function recordBearing<Step extends WalkStep>(steps: Step[]): { step: Step; psd: string | undefined }[] {
  const bearing = steps.flatMap((step) => {
    const [record, ...others] = step.records;
    return record && others.length === 0 ? [{ step, psd: psdOf(record) }] : [];
  });
  const end = bearing.findIndex(({ psd }) => psd !== undefined);
  return end < 0 ? bearing : bearing.slice(0, end + 1);
}

export function organizationalDomain(domain: Name, steps: WalkStep[]): Name {
  const last = recordBearing(steps).at(-1);
  if (!last) return domain;
  if (last.psd !== 'y' || last.step.name === domain) return last.step.name;
  const lineage = lineageOf(domain);
  return lineage[lineage.indexOf(last.step.name) - 1] ?? domain;
}

/** The domain's own record, else its organizational domain's, else its public suffix's. */
export function governingStep<Step extends WalkStep>(domain: Name, steps: Step[]): Step | undefined {
  const bearing = recordBearing(steps);
  const at = (name: Name) => bearing.find(({ step }) => step.name === name);
  return (at(domain) ?? at(organizationalDomain(domain, steps)) ?? bearing.find(({ psd }) => psd === 'y'))?.step;
}
