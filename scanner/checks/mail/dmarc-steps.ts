// The safe way to enforcement: reports first, then quarantine. No step skips one.
import type { Name } from '../../dns/name.ts';
import { type Dmarc, dmarcWith, parseDmarc } from '../../formats/dmarc/record.ts';
import { mailtoHost } from '../../formats/tag-list.ts';

export interface DmarcStepUp {
  /** The new record. */
  text: string;
  advice: string;
  caution?: string;
}

/** The valid addresses among these records' `rua`, with a forgotten `mailto:` supplied. */
function reportAddresses(records: Dmarc[]): string[] {
  const written = records.flatMap(({ reportUris }) => reportUris.filter(({ tag }) => tag === 'rua'));
  return [...new Set(written.map(({ uri, host }) => (host ? uri : `mailto:${uri}`)).filter(mailtoHost))];
}

export function withReports(records: Dmarc[], domain: Name): { rua: string; caution?: string } {
  const known = reportAddresses(records);
  if (known.length > 0) return { rua: known.join(',') };
  return {
    rua: `mailto:dmarc@${domain}`,
    caution: `Create the mailbox dmarc@${domain} first, or use the address of a DMARC reporting service.`,
  };
}

/** For a domain with no policy in force. Whatever its records meant to enforce has never been tried on its mail. */
export function firstStep(records: Dmarc[], domain: Name): DmarcStepUp {
  const { rua, caution } = withReports(records, domain);
  return {
    text: dmarcWith(parseDmarc(''), { p: 'none', rua }),
    advice:
      'Publish one record that only asks for reports. Once they show that all your own mail passes, move to “p=quarantine”.',
    caution,
  };
}

export const readReportsFirst = (rejects: boolean): string =>
  `Do this only when about a month of reports shows all your own mail passing SPF or DKIM. Mail that does not will ${rejects ? 'bounce' : 'go to spam'}, and so may some that mailing lists pass on.`;
