import type { styleText } from 'node:util';

export type Format = Parameters<typeof styleText>[0];

export interface Style {
  width: number;
  verbose?: boolean;
  listsRecords?: boolean;
  paint(format: Format, text: string): string;
}

/** Only prose is wrapped. Commands and records stay on one line, to be copied. */
export function wrap(text: string, indent: number, { width }: Style): string[] {
  const room = Math.max(width - indent, 20);
  return (text.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, 'g')) ?? []).map(
    (line) => ' '.repeat(indent) + line,
  );
}
