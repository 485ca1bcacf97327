import { rcodeCode, typeCode } from './codes.ts';
import { type DnsRecord, type Edns, FLAG_BITS, type Message, type Question } from './message.ts';
import { nameToWire, ROOT } from './name.ts';
import { uintBytes } from './reader.ts';

const encodeQuestion = (question: Question): Buffer[] => [
  nameToWire(question.name),
  uintBytes(typeCode(question.type), 2),
  uintBytes(question.class, 2),
];

export const encodeRecord = (record: DnsRecord): Buffer =>
  Buffer.concat([...encodeQuestion(record), uintBytes(record.ttl, 4), uintBytes(record.data.length, 2), record.data]);

function optRecord(edns: Edns, rcode: number): DnsRecord {
  const options = edns.options.flatMap(({ code, data }) => [uintBytes(code, 2), uintBytes(data.length, 2), data]);
  const ttl = (((rcode >> 4) << 24) | (edns.version << 16) | edns.flags) >>> 0;
  return { name: ROOT, type: 'OPT', class: edns.bufferSize, ttl, data: Buffer.concat(options) };
}

/** Names are not compressed: a query has only one. */
export function encodeMessage(message: Message): Buffer {
  const { question, answer, authority, edns } = message;
  const rcode = rcodeCode(message.rcode);
  const additional = edns ? [...message.additional, optRecord(edns, rcode)] : message.additional;
  const bits = message.flags.reduce((all, flag) => all | FLAG_BITS[flag], (message.opcode << 11) | (rcode & 15));
  const header = [message.id, bits, question ? 1 : 0, answer.length, authority.length, additional.length];
  return Buffer.concat([
    ...header.map((value) => uintBytes(value, 2)),
    ...(question ? encodeQuestion(question) : []),
    ...[...answer, ...authority, ...additional].map(encodeRecord),
  ]);
}
