import { absolute, type Name } from '../dns/name.ts';
import type { Snippet } from '../report/schema.ts';

export const recordLine = (name: Name, type: string, data: string): string => `${absolute(name)} IN ${type} ${data}`;

export const add = (label: string, ...lines: string[]): Snippet => ({ kind: 'add', label, text: lines.join('\n') });

export const remove = (label: string, ...lines: string[]): Snippet => ({
  kind: 'remove',
  label,
  text: lines.join('\n'),
});

export const text = (label: string, ...lines: string[]): Snippet => ({ kind: 'text', label, text: lines.join('\n') });

const CONFIG_FILES = {
  bind: 'BIND: in the options of named.conf',
  knot: 'Knot DNS: knot.conf',
  nsd: 'NSD: nsd.conf',
  powerdns: 'PowerDNS: pdns.conf',
};

/** The same setting, for each kind of server that has it. */
export function serverConfig(settings: Partial<Record<keyof typeof CONFIG_FILES, string>>): Snippet[] {
  return Object.entries(CONFIG_FILES).flatMap(([software, label]) => {
    const setting = settings[software as keyof typeof CONFIG_FILES];
    return setting ? [text(label, setting)] : [];
  });
}
