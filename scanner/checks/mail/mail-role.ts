import { type Lookup, recordsOf } from '../../dns/lookup.ts';
import { ROOT } from '../../dns/name.ts';
import { targetsIn } from '../../dns/rdata.ts';
import { isSpf, sendsNothing } from '../../formats/spf/select.ts';

/** What the domain's records say of its mail. Advice that would stop mail needs a clear "no". */
export interface MailRole {
  receives: 'yes' | 'no' | 'unsaid';
  sends: 'yes' | 'no' | 'unsaid';
}

export function mailRoleOf(mx: Lookup, txt: Lookup): MailRole {
  const hosts = targetsIn(recordsOf(mx), 'MX');
  const policies = recordsOf(txt).filter(isSpf);
  return {
    receives: hosts.length === 0 ? 'unsaid' : hosts.every((host) => host === ROOT) ? 'no' : 'yes',
    sends: policies.length === 0 ? 'unsaid' : policies.every(sendsNothing) ? 'no' : 'yes',
  };
}
