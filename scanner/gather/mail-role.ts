import { MAIL_PROVIDERS, type MailProvider } from '../data/mail-providers.ts';
import { type Lookup, recordsOf } from '../dns/lookup.ts';
import { isWithin, type Name, ROOT } from '../dns/name.ts';
import { targetsIn, txtString } from '../dns/rdata.ts';
import { parseSpf } from '../formats/spf/parse.ts';
import { isSpf, sendsNothing } from '../formats/spf/select.ts';
import { questionsOf } from '../formats/spf/tree.ts';
import { apexMx, apexTxt } from './apex.ts';
import type { Gatherer } from './gatherer.ts';

/** What the domain's records say of its mail. Advice that would stop mail needs a clear "no". */
export interface MailRole {
  receives: 'yes' | 'no' | 'unsaid';
  sends: 'yes' | 'no' | 'unsaid';
  mx: Lookup;
  txt: Lookup;
  /** Without a null MX's ".". */
  hosts: Name[];
  /** The provider that takes its mail, by MX. */
  mailbox: MailProvider | undefined;
  /** That one, and those that its SPF record includes. */
  providers: MailProvider[];
}

export const mailRole: Gatherer<MailRole> = async ({ need, domain }) => {
  const [mx, txt] = await Promise.all([need(apexMx), need(apexTxt)]);
  const hosts = targetsIn(recordsOf(mx), 'MX').filter((host) => host !== ROOT);
  const policies = recordsOf(txt).filter(isSpf);
  const named = policies
    .flatMap((record) => parseSpf(txtString(record)))
    .map((term) => questionsOf(term, domain, domain)?.target);
  const mailbox = MAIL_PROVIDERS.find((provider) =>
    hosts.some((host) => provider.mx.some((suffix) => isWithin(host, suffix))),
  );
  return {
    receives: hosts.length > 0 ? 'yes' : mx.status === 'found' ? 'no' : 'unsaid',
    sends: policies.length === 0 ? 'unsaid' : policies.every(sendsNothing) ? 'no' : 'yes',
    mx,
    txt,
    hosts,
    mailbox,
    providers: MAIL_PROVIDERS.filter((provider) => provider === mailbox || named.includes(provider.include)),
  };
};
