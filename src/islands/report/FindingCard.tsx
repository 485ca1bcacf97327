import type { ReactNode } from 'react';
import type { Issue } from '../../../scanner/report/schema.ts';
import { FIXER_LABELS, SEVERITY_LABELS } from '../../../scanner/report/vocabulary.ts';
import { CopyBlock } from './CopyBlock.tsx';
import { EvidenceList } from './EvidenceList.tsx';
import { SEVERITY_TONES } from './tones.ts';

export const SeverityBadge = ({ severity }: Pick<Issue, 'severity'>) => (
  <span className={`badge ${SEVERITY_TONES[severity]}`}>{SEVERITY_LABELS[severity]}</span>
);

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <div className="space-y-2">
    <h4 className="label">{title}</h4>
    {children}
  </div>
);

export function FindingCard({ issue, id }: { issue: Issue; id: string }) {
  const { appliedBy, snippets, caution } = issue.fix;
  return (
    <details id={id} open={issue.type !== 'info'} className="card group scroll-mt-4">
      <summary className="flex items-center gap-3 rounded-xl px-5 py-4">
        <SeverityBadge severity={issue.severity} />
        <h3 className="grow font-semibold">{issue.title}</h3>
        <span
          aria-hidden
          className="size-2 shrink-0 rotate-45 border-r-2 border-b-2 border-muted group-open:-rotate-135"
        />
      </summary>
      <div className="space-y-5 border-t border-line px-5 py-4">
        <p>{issue.description}</p>
        <Part title="Why it matters">
          <p>{issue.consequence}</p>
        </Part>
        <Part title="Proof">
          <EvidenceList evidence={issue.evidence} />
        </Part>
        <Part title="Fix">
          <p>{issue.recommendation}</p>
          <p className="text-sm">
            <span className="text-muted">Who applies it:</span> {FIXER_LABELS[appliedBy]}
          </p>
          {snippets.map(({ label, text }) => (
            <div key={label}>
              <p className="mb-1 text-sm text-muted">{label}</p>
              <CopyBlock text={text} name={label} />
            </div>
          ))}
          {caution && (
            <p className="tinted tone-mild rounded-lg px-3 py-2 text-sm">
              <strong>Take care:</strong> {caution}
            </p>
          )}
        </Part>
        <p className="flex flex-wrap gap-x-4 text-sm text-muted">
          <code className="record">{issue.check}</code>
          {issue.references.map(({ title, url }) => (
            <a key={url} href={url} rel="noreferrer" className="link">
              {title}
            </a>
          ))}
        </p>
      </div>
    </details>
  );
}
