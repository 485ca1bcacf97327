import { fitsOnWire, type Name, nameFromLabels } from '../../dns/name.ts';

// RFC 7208 7.

export interface Macro {
  letter: string;
  /** An upper-case letter asks for URL escaping. */
  isEscaped: boolean;
  keep: number | undefined;
  isReversed: boolean;
  delimiters: string;
}

export type MacroString = (string | Macro)[];

const ESCAPES: Record<string, string> = { '%%': '%', '%_': ' ', '%-': '%20' };
const PIECE = /%\{([a-z])(\d*)(r?)([.\-+,/_=]*)\}|%[%_-]|[ -$&-~]+/giy;

/** Nothing if it is malformed. Explanations have three more letters than records do. */
export function parseMacroString(text: string, place: 'record' | 'explanation' = 'record'): MacroString | undefined {
  const letters = place === 'record' ? 'slodiphv' : 'slodiphvcrt';
  const parts: MacroString = [];
  let length = 0;
  for (const [piece, written, digits, reversed, delimiters] of text.matchAll(PIECE)) {
    length += piece.length;
    const letter = written?.toLowerCase();
    const keep = digits ? Number(digits) : undefined;
    if (letter === undefined) parts.push(ESCAPES[piece.startsWith('%') ? piece : ''] ?? piece);
    else if (!letters.includes(letter) || keep === 0) return undefined;
    else
      parts.push({
        letter,
        isEscaped: letter !== written,
        keep,
        isReversed: !!reversed,
        delimiters: delimiters || '.',
      });
  }
  return length === text.length ? parts : undefined;
}

/** A domain-spec ends in a macro, or in a top-level label that is not all digits. */
export function parseDomainSpec(text: string): MacroString | undefined {
  const parts = parseMacroString(text);
  if (!parts || /%[%_-]$/.test(text) || typeof parts.at(-1) === 'object') return parts;
  const [top = '', ...others] = text.replace(/\.$/, '').split('.').reverse();
  return others.length > 0 && /^(?!-|\d+$)[a-z\d-]+$/i.test(top) && !top.endsWith('-') ? parts : undefined;
}

const urlEscaped = (text: string): string =>
  text.replace(/[^\w.~-]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

/** Nothing if a macro's letter has no value. */
export function expand(parts: MacroString, values: Partial<Record<string, string>>): string | undefined {
  let text = '';
  for (const part of parts) {
    if (typeof part === 'string') {
      text += part;
      continue;
    }
    const pieces = values[part.letter]?.split(new RegExp(`[${part.delimiters.replaceAll('-', '\\-')}]`));
    if (!pieces) return undefined;
    const value = (part.isReversed ? pieces.reverse() : pieces).slice(-(part.keep ?? pieces.length)).join('.');
    text += part.isEscaped ? urlEscaped(value) : value;
  }
  return text;
}

const LONGEST_NAME = 253;

/** The name to look up, shortened from the left if need be (7.3). Nothing if DNS cannot have such a name. */
export function targetName(expanded: string): Name | undefined {
  const whole = expanded.replace(/\.$/, '');
  const text = whole.length <= LONGEST_NAME ? whole : whole.slice(-LONGEST_NAME - 1).replace(/^[^.]*\.?/, '');
  const name = nameFromLabels(text.split('.').map((label) => Buffer.from(label, 'latin1')));
  return fitsOnWire(name) ? name : undefined;
}
