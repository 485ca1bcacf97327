export interface Token {
  /** Without its quotes; escapes are still in place. */
  text: string;
  quoted: boolean;
}

/** One record or directive. Brackets let it span several lines. */
export interface Entry {
  line: number;
  /** An entry that starts with a blank belongs to the previous owner. */
  indented: boolean;
  tokens: Token[];
}

export class ZoneFileError extends Error {
  readonly line: number;

  constructor(line: number, cause: string) {
    super(`line ${line}: ${cause}`);
    this.line = line;
  }
}

const PIECE = /;.*|[()]|"((?:[^"\\]|\\.)*)("?)|(?:[^\s;()"\\]|\\.?)+/gs;

/** Splits zone text into entries (RFC 1035 5.1). */
export function* entriesOf(text: string): Generator<Entry> {
  let entry: Entry = { line: 1, indented: false, tokens: [] };
  let depth = 0;
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    if (depth === 0) entry = { line, indented: /^\s/.test(content), tokens: [] };
    for (const [piece, inner, closingQuote] of content.matchAll(PIECE)) {
      if (piece === '(') depth++;
      else if (piece === ')') depth--;
      else if (closingQuote === '') throw new ZoneFileError(line, 'a quoted string is not closed');
      else if (!piece.startsWith(';')) entry.tokens.push({ text: inner ?? piece, quoted: inner !== undefined });
      if (depth < 0) throw new ZoneFileError(line, 'a ")" has no "(" before it');
    }
    if (depth === 0 && entry.tokens.length > 0) yield entry;
  }
  if (depth > 0) throw new ZoneFileError(entry.line, 'a "(" is not closed');
}
