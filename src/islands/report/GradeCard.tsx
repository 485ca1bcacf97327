import type { StoredReport } from '../../../scanner/report/schema.ts';
import { PROVISIONAL_NOTE, summaryLine } from '../../../scanner/report/views.ts';
import { countOf, seconds } from '../../../scanner/report/words.ts';
import { GRADE_TONES } from './tones.ts';

/** The same on the server and in every browser. */
const utc = (date: string) => `${date.slice(0, 10)} at ${date.slice(11, 16)} UTC`;

export function GradeCard({ report }: { report: StoredReport }) {
  const { grade, score, description, provisional } = report.grade;
  const notices = [...(provisional ? [PROVISIONAL_NOTE] : []), ...report.notices];
  return (
    <section aria-label="Grade" className="card space-y-4 p-6">
      <div className="flex flex-col items-center gap-6 sm:flex-row">
        <div className={`relative grid size-32 shrink-0 place-content-center text-center ${GRADE_TONES[grade]}`}>
          <svg
            viewBox="0 0 36 36"
            aria-hidden="true"
            fill="none"
            strokeWidth="2.5"
            className="absolute inset-0 -rotate-90"
          >
            <circle cx="18" cy="18" r="16.5" className="stroke-line" />
            <circle
              cx="18"
              cy="18"
              r="16.5"
              pathLength="100"
              strokeDasharray={`${score} 100`}
              className="stroke-(--tone)"
            />
          </svg>
          <p className="text-4xl font-semibold text-(--tone)">{grade}</p>
          <p className="text-sm text-muted">{score} of 100</p>
        </div>
        <div className="space-y-2">
          {provisional && <span className="badge tone-mild">Provisional</span>}
          <p className="text-xl font-medium tracking-tight">{description}</p>
          <p>{summaryLine(report)}</p>
          <p className="text-sm text-muted">
            Scanned <time dateTime={report.scanDate}>{utc(report.scanDate)}</time>, with{' '}
            {countOf(report.queries, 'query', 'queries')} in {seconds(report.durationMs)}.
            {report.isCached && ' This recent report was reused: “Scan again” makes a new one.'}
          </p>
        </div>
      </div>
      {notices.map((notice) => (
        <p key={notice} className="tinted tone-mild rounded-lg px-3 py-2 text-sm">
          {notice}
        </p>
      ))}
    </section>
  );
}
