import type { Overview } from '../../scanner/report/overview.ts';
import {
  overviewFacts,
  SPF_LIMIT_NOTE,
  SPF_LOOKUP_LIMIT,
  spfHeading,
  spfRowNote,
} from '../../scanner/report/overview-words.ts';
import { type Style, wrap } from './style.ts';

function spfLines(spf: NonNullable<Overview['spf']>, { paint, verbose }: Style): string[] {
  const rows = verbose || spf.lookups > SPF_LOOKUP_LIMIT ? spf.rows : [];
  return [
    `  ${spfHeading(spf)}`,
    ...rows.flatMap((row) => [
      ...(row.count === SPF_LOOKUP_LIMIT + 1 ? [paint('red', `    ---- ${SPF_LIMIT_NOTE}`)] : []),
      `    ${String(row.count ?? '').padStart(2)}  ${'│ '.repeat(row.depth)}${row.term} ${paint('dim', spfRowNote(row))}`.trimEnd(),
    ]),
  ];
}

export const overviewLines = (overview: Overview, style: Style): string[] => [
  ...overviewFacts(overview).flatMap(([label, value]) => wrap(`${label}: ${value}`, 2, style)),
  ...(overview.spf ? spfLines(overview.spf, style) : []),
];
