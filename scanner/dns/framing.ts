import { uintBytes } from './reader.ts';

/** RFC 1035 4.2.2: on a stream, each message follows its length. */
export const framed = (wire: Buffer): Buffer => Buffer.concat([uintBytes(wire.length, 2), wire]);

/** Returns a function that takes a stream's chunks, and gives the messages that each completes. */
export function unframer(): (chunk: Buffer) => Buffer[] {
  let held: Buffer = Buffer.alloc(0);
  return (chunk) => {
    held = Buffer.concat([held, chunk]);
    const messages = [];
    while (held.length >= 2 && held.length >= 2 + held.readUInt16BE()) {
      const end = 2 + held.readUInt16BE();
      messages.push(held.subarray(2, end));
      held = held.subarray(end);
    }
    return messages;
  };
}
