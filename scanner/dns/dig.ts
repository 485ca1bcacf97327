import { CLASS_CHAOS, COOKIE_OPTION, DNSSEC_OK } from './codes.ts';
import { DEFAULT_BUFFER, type Exchange } from './exchange.ts';
import { type Edns, hasFlag, type Message } from './message.ts';
import { absolute } from './name.ts';

/** A name holds no quote (see name.ts), so single quotes make any of them one harmless word. */
function nameArgument(name: string): string {
  const word = /^[\w.-]+$/.test(name) ? name : `'${name}'`;
  return name.startsWith('-') ? `-q ${word}` : word;
}

function questionArguments({ question }: Message): string[] {
  if (!question) return ['+header-only'];
  return [nameArgument(absolute(question.name)), ...(question.class === CLASS_CHAOS ? ['CH'] : []), question.type];
}

function ednsArguments(edns: Edns | undefined): (string | false)[] {
  if (!edns) return ['+noedns'];
  const otherFlags = edns.flags & ~DNSSEC_OK;
  return [
    edns.version > 0 && `+edns=${edns.version} +noednsnegotiation`,
    edns.bufferSize !== DEFAULT_BUFFER && `+bufsize=${edns.bufferSize}`,
    (edns.flags & DNSSEC_OK) !== 0 && '+dnssec',
    otherFlags !== 0 && `+ednsflags=0x${otherFlags.toString(16)}`,
    !edns.options.some(({ code }) => code === COOKIE_OPTION) && '+nocookie',
    ...edns.options.map(({ code }) => code !== COOKIE_OPTION && `+ednsopt=${code}`),
  ];
}

/** A command for any POSIX shell that asks the same server the same question. */
export function digCommand({ server, transport, query, reply }: Exchange): string {
  const type = query.question?.type;
  const start = ['dig', `@${server.address}`, server.port && server.port !== 53 && `-p ${server.port}`];
  const options = [
    !hasFlag(query, 'rd') && '+norecurse',
    hasFlag(query, 'cd') && '+cdflag',
    hasFlag(query, 'z') && '+zflag',
    query.opcode !== 0 && `+opcode=${query.opcode}`,
    transport !== 'udp' && `+${transport}`,
    // dig would switch to TCP by itself in these two cases.
    transport === 'udp' && type === 'ANY' && '+notcp',
    transport === 'udp' && reply && hasFlag(reply, 'tc') && '+ignore',
    ...ednsArguments(query.edns),
  ];
  return [...start, ...questionArguments(query), ...(type === 'AXFR' ? [] : options)].filter(Boolean).join(' ');
}
