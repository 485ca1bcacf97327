import { failureOf, isFailed, recordsOf } from '../../dns/lookup.ts';
import { isSpf } from '../../formats/spf/select.ts';
import { apexMx, apexTxt } from '../../gather/apex.ts';
import { defineCheck, found, passed, rfc, unknown } from '../check.ts';
import { add, recordLine } from '../snippets.ts';
import { mailRoleOf } from './mail-role.ts';

export default defineCheck({
  id: 'missing-spf-record',
  area: 'mail',
  category: 'SPF',
  title: 'SPF record',
  essential: true,
  references: [rfc(7208, '3')],
  needs: { apexTxt, apexMx },
  outcomes: {
    missing: {
      severity: 'high',
      title: 'The domain has no SPF record',
      consequence:
        'Receivers cannot tell which servers may send your mail. Forged mail gets through more easily, and your own lands in spam more often.',
      appliedBy: 'dns-host',
    },
  },
  judge({ apexTxt, apexMx }, domain) {
    if (isFailed(apexTxt)) return unknown(failureOf(apexTxt));
    if (recordsOf(apexTxt).some(isSpf)) return passed('The domain publishes an SPF record.');
    const spf = (terms: string) => recordLine(domain, 'TXT', `"v=spf1 ${terms}"`);
    return found({
      outcome: 'missing',
      description: `No TXT record at ${domain} starts with “v=spf1”.`,
      evidence: apexTxt.exchanges,
      fix: {
        advice: 'Publish one SPF record that lists everything that sends mail as this domain.',
        snippets: [
          mailRoleOf(apexMx, apexTxt).receives === 'yes'
            ? add('If the servers that receive your mail also send it', spf('mx ~all'))
            : add('If this domain sends no mail', spf('-all')),
        ],
        caution:
          'Every service that sends for you, such as a mail provider, shop or newsletter, must be in the record. Each tells you its “include:” term.',
      },
    });
  },
});
