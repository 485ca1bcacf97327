import type { ScanFailure } from '../request-scan.ts';
import { EvidenceList } from './EvidenceList.tsx';

const TITLES: Record<string, string> = {
  'domain-not-found': 'This domain does not exist',
  'not-a-zone': 'This name is not a domain of its own',
  'no-dns': 'The scanner has no DNS',
  'rate-limited': 'Too many scans',
  busy: 'Zoneward is busy',
};

export function FailureNotice({ failure, hasEarlierReport }: { failure: ScanFailure; hasEarlierReport: boolean }) {
  return (
    <section className="card space-y-4 p-6">
      <div role="alert">
        <h2 className="heading">{TITLES[failure.code] ?? 'The scan could not finish'}</h2>
        <p>{failure.error}</p>
      </div>
      {!!failure.evidence?.length && <EvidenceList evidence={failure.evidence} />}
      {hasEarlierReport && <p className="text-muted">The report below is from an earlier scan.</p>}
    </section>
  );
}
