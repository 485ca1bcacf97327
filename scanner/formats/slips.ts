// Slips that people make in any kind of text record. Text here has one character for each byte.

const decoded = (text: string): string => Buffer.from(text, 'latin1').toString();

export type Slip = [pattern: RegExp, replacement: string, name: string];

/** Undoes each kind of slip in turn, and names those that it found. */
export function undoSlips(written: string, kinds: Slip[]): { text: string; slips: string[] } {
  const slips: string[] = [];
  let text = written;
  for (const [pattern, replacement, name] of kinds) {
    const mended = text.replace(pattern, replacement);
    if (mended !== text) slips.push(name);
    text = mended;
  }
  return { text, slips };
}

const PASTING: Slip[] = [
  [/[“”„‘’]/g, '', 'curly quotes'],
  [/\\?" \\?"|\\?"/g, '', 'quotes that became part of the text'],
  [/[\u2010-\u2015\u2212]/g, '-', 'a long dash in place of a hyphen'],
  [/[\u200b-\u200f\u2060\ufeff]/g, '', 'an invisible character'],
  [/[\t\r\n\u00a0]/g, ' ', 'a line break or special space'],
  [/^ +/, '', 'a space at the start'],
];

/** Undoes what word processors and control panels do to pasted text. */
export function tidyPasted(raw: string): { text: string; slips: string[] } {
  const { text, slips } = undoSlips(decoded(raw), PASTING);
  return { text: Buffer.from(text).toString('latin1'), slips };
}

function isOneEditApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || isSwap;
}

/** The word that this one is, or is a typing error away from. */
export const likelyMeant = (word: string, known: readonly string[]): string | undefined =>
  known.find((each) => each === word.toLowerCase()) ?? known.find((each) => isOneEditApart(word.toLowerCase(), each));
