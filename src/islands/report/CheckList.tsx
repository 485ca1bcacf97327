import type { CheckResult } from '../../../scanner/report/schema.ts';
import { byExplanation } from '../../../scanner/report/views.ts';

export function CheckList({ checks, label, tone }: { checks: CheckResult[]; label: string; tone: string }) {
  return (
    <ul className="card divide-y divide-line">
      {byExplanation(checks).map(({ titles, explanation }) => (
        <li key={explanation} className="flex items-start justify-between gap-3 px-5 py-3">
          <div>
            <p className="font-medium">{titles.join(' · ')}</p>
            <p className="text-sm text-muted">{explanation}</p>
          </div>
          <span className={`badge mt-0.5 ${tone}`}>{label}</span>
        </li>
      ))}
    </ul>
  );
}
