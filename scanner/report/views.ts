// Ways to read a report that the page, the terminal and the API share. Runs in the browser too.
import type { Issue, SuccessReport } from './schema.ts';
import { bySeverity, type RecordKind } from './vocabulary.ts';
import { countOf } from './words.ts';

/** The worst finding of each check that costs points, worst first. */
export function costlyFindings<Finding extends Pick<Issue, 'check' | 'severity'>>(issues: Finding[]): Finding[] {
  const sorted = issues.filter(({ severity }) => severity !== 'info').sort(bySeverity);
  return sorted.filter((issue) => sorted.find(({ check }) => check === issue.check) === issue);
}

export const firstFixes = (issues: Issue[]): Issue[] => costlyFindings(issues).slice(0, 3);

/** Narrows what is listed. Findings and the score stay as they are. */
export function withRecordTypes<Kind extends SuccessReport>(report: Kind, types: RecordKind[] | undefined): Kind {
  if (!types?.length) return report;
  const listed = Object.entries(report.records).filter(([type]) => types.some((wanted) => wanted === type));
  return { ...report, records: Object.fromEntries(listed) };
}

export const PROVISIONAL_NOTE =
  'The grade is provisional: an essential check could not be completed, and may hide a problem.';

export function summaryLine({ summary }: SuccessReport): string {
  const { criticalIssues, warnings, passed, unknown } = summary;
  return `${criticalIssues} critical · ${countOf(warnings, 'warning')} · ${passed} passed · ${unknown} not checked`;
}
