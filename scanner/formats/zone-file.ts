import { CLASS_IN, parseType, type RecordType } from '../dns/codes.ts';
import { hex, parseDuration, u16, type Words } from '../dns/fields.ts';
import type { DnsRecord } from '../dns/message.ts';
import { type Name, parseName, ROOT } from '../dns/name.ts';
import { parseRdata } from '../dns/rdata.ts';
import { type Entry, entriesOf, type Token, ZoneFileError } from './zone-tokens.ts';

export interface ZoneRecord extends DnsRecord {
  line: number;
}

interface State {
  origin: Name | undefined;
  owner: Name | undefined;
  /** From `$TTL` (RFC 2308 4). Without one, a record inherits the last TTL stated. */
  defaultTtl: number | undefined;
  lastTtl: number;
}

const FALLBACK_TTL = 3600;

function wordsOf(tokens: Token[], origin: Name | undefined): Words {
  const left = tokens.map((token) => token.text);
  return {
    origin,
    next() {
      const word = left.shift();
      if (word === undefined) throw new SyntaxError('a value is missing');
      return word;
    },
    rest: () => left.splice(0),
  };
}

function applyDirective(tokens: Token[], state: State): void {
  const words = wordsOf(tokens, state.origin);
  const directive = words.next().toUpperCase();
  if (directive === '$ORIGIN') state.origin = parseName(words.next(), state.origin ?? ROOT);
  else if (directive === '$TTL') state.defaultTtl = parseDuration(words.next());
  else throw new SyntaxError(`${directive} is not supported`);
}

function parseData(type: RecordType, tokens: Token[], origin: Name | undefined): Buffer {
  if (tokens[0]?.text !== '\\#' || tokens[0].quoted) return parseRdata(type, wordsOf(tokens, origin));
  const words = wordsOf(tokens.slice(1), origin);
  const length = u16.parse(words).readUInt16BE();
  const data = hex.parse(words);
  if (data.length !== length) throw new SyntaxError(`the data has ${data.length} bytes, not ${length}`);
  return data;
}

function parseRecord({ line, indented, tokens }: Entry, state: State): ZoneRecord {
  const left = [...tokens];
  const next = () => left.shift()?.text ?? '';
  if (!indented) state.owner = parseName(next(), state.origin);
  if (state.owner === undefined) throw new SyntaxError('the first record has no name');

  let ttl: number | undefined;
  let word = next();
  // The TTL and the class are both optional, and come in either order.
  for (; /^IN$/i.test(word) || (ttl === undefined && /^\d/.test(word)); word = next()) {
    if (/^\d/.test(word)) ttl = parseDuration(word);
  }
  const type = parseType(word);
  if (!type) throw new SyntaxError(word ? `"${word}" is not a record type` : 'the record has no type');

  const data = parseData(type, left, state.origin);
  if (data.length > 0xffff) throw new SyntaxError('a record holds at most 65535 bytes');
  state.lastTtl = ttl ?? state.defaultTtl ?? state.lastTtl;
  return { name: state.owner, type, class: CLASS_IN, ttl: state.lastTtl, data, line };
}

/** Reads zone text. It skips nothing: what it cannot read throws a `ZoneFileError` with line and cause. */
export function parseZoneFile(text: string, origin?: Name): ZoneRecord[] {
  const state: State = { origin, owner: undefined, defaultTtl: undefined, lastTtl: FALLBACK_TTL };
  const records: ZoneRecord[] = [];
  for (const entry of entriesOf(text.replace(/^\uFEFF/, ''))) {
    try {
      if (!entry.indented && entry.tokens[0]?.text.startsWith('$')) applyDirective(entry.tokens, state);
      else records.push(parseRecord(entry, state));
    } catch (error) {
      throw error instanceof SyntaxError ? new ZoneFileError(entry.line, error.message) : error;
    }
  }
  return records;
}
