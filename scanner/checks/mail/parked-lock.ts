import { type Name, under } from '../../dns/name.ts';
import type { DmarcWalk } from '../../gather/dmarc.ts';
import type { MailRole } from '../../gather/mail-role.ts';
import type { Snippet } from '../../report/schema.ts';
import { add, recordLine, txtLine } from '../snippets.ts';

/** Those of the three records that lock a parked domain that it lacks. Nothing if there is any sign of mail. */
export function parkedLock({ sends, receives, mx, txt }: MailRole, { own }: DmarcWalk, domain: Name): Snippet[] {
  if (sends === 'yes' || receives === 'yes' || mx.status === 'failed' || txt.status === 'failed') return [];
  const lines = [
    receives === 'unsaid' && recordLine(domain, 'MX', '0 .'),
    sends === 'unsaid' && txtLine(domain, 'v=spf1 -all'),
    own.records.length === 0 &&
      own.lookup.status !== 'failed' &&
      txtLine(under('_dmarc', domain), 'v=DMARC1; p=reject'),
  ];
  return [
    add(
      'Only if this domain sends no mail and takes none, nor do its subdomains',
      ...lines.filter((line) => line !== false),
    ),
  ];
}
