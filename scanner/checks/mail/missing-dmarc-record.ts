import { failureOf } from '../../dns/lookup.ts';
import { apexMx, apexTxt } from '../../gather/apex.ts';
import { dmarcWalk } from '../../gather/dmarc.ts';
import { listOf } from '../../report/words.ts';
import { defineCheck, found, passed, rfc, unknown } from '../check.ts';
import { add, recordLine } from '../snippets.ts';
import { mailRoleOf } from './mail-role.ts';

export default defineCheck({
  id: 'missing-dmarc-record',
  area: 'mail',
  category: 'DMARC',
  title: 'DMARC record',
  essential: true,
  references: [rfc(9989, '4.10')],
  needs: { dmarcWalk, apexMx, apexTxt },
  outcomes: {
    missing: {
      severity: 'high',
      title: 'The domain has no DMARC record',
      consequence:
        'Anyone can put your domain in the From line of a message, and receivers have no instruction from you to stop it.',
      appliedBy: 'dns-host',
    },
  },
  judge({ dmarcWalk: { own, steps, governing, failure }, apexMx, apexTxt }, domain) {
    if (own.records.length > 0) return passed('The domain publishes a DMARC record.');
    if (failure) return unknown(failureOf(failure));
    if (governing) return passed(`The domain inherits the DMARC record at ${governing.lookup.name}.`);

    const dmarc = (tags: string) => recordLine(own.lookup.name, 'TXT', `"v=DMARC1; ${tags}"`);
    return found({
      outcome: 'missing',
      description: `No usable record starts with “v=DMARC1” at ${listOf(steps.map(({ lookup }) => lookup.name))}.`,
      evidence: steps.flatMap(({ lookup }) => lookup.exchanges),
      fix:
        mailRoleOf(apexMx, apexTxt).sends === 'no'
          ? {
              advice:
                'Your SPF record says that the domain sends no mail. Tell receivers to reject any that claims to come from it.',
              snippets: [add('If this domain and its subdomains send no mail', dmarc('p=reject'))],
            }
          : {
              advice:
                'Start with a record that only asks for reports. Once they show that all your own mail passes, move to “p=quarantine”.',
              snippets: [
                add(
                  'The first step, which changes nothing about delivery',
                  dmarc(`p=none; rua=mailto:dmarc@${domain}`),
                ),
              ],
              caution: `Create the mailbox dmarc@${domain} first, or use the address of a DMARC reporting service.`,
            },
    });
  },
});
