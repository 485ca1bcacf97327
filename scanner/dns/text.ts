import { isUtf8 } from 'node:buffer';
import { LIMITS } from '../limits.ts';
import { escapeByte } from './name.ts';

/** Controls, direction marks, and every space or joiner that cannot be told from U+0020 or from nothing. */
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** Makes text safe to show in a page or a terminal, and to store as JSON in PostgreSQL. */
export const visible = (text: string): string =>
  text.replace(INVISIBLE, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code < 0x80 ? escapeByte(code) : `\\u{${code.toString(16).toUpperCase()}}`;
  });

export function shorten(text: string, limit: number = LIMITS.textCharacters): string {
  return text.length <= limit
    ? text
    : `${text.slice(0, limit).toWellFormed()}… (${text.length - limit} more characters)`;
}

/** Text that has one character for each byte, as the record parsers use. */
export const visibleRaw = (text: string, limit?: number): string => visibleBytes(Buffer.from(text, 'latin1'), limit);

/** Record bytes as readable text. If they are not UTF-8, those above ASCII are written `\DDD`. */
export function visibleBytes(bytes: Buffer, limit?: number): string {
  const text = isUtf8(bytes)
    ? bytes.toString()
    : bytes.toString('latin1').replace(/[\x80-\xff]/g, (character) => escapeByte(character.charCodeAt(0)));
  return shorten(visible(text), limit);
}
