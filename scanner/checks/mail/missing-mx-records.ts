import { failureOf, isFailed } from '../../dns/lookup.ts';
import { apexMx, apexTxt } from '../../gather/apex.ts';
import { defineCheck, found, passed, rfc, unknown } from '../check.ts';
import { add, recordLine } from '../snippets.ts';
import { mailRoleOf } from './mail-role.ts';

export default defineCheck({
  id: 'missing-mx-records',
  area: 'mail',
  category: 'MX',
  title: 'MX records',
  references: [rfc(5321, '5.1'), rfc(7505, '3')],
  needs: { apexMx, apexTxt },
  outcomes: {
    missing: {
      severity: 'low',
      title: 'The domain does not say where its mail goes',
      consequence:
        'Senders try your web server instead, often for days. Replies and bounces are lost, and some receivers distrust mail from such a domain.',
      appliedBy: 'mail-provider',
    },
    'no-null-mx': {
      severity: 'info',
      title: 'The domain sends no mail, but does not say that it takes none',
      consequence: 'Mail sent to it by mistake may wait in a queue for days before the sender is told.',
      appliedBy: 'dns-host',
    },
  },
  judge({ apexMx, apexTxt }, domain) {
    if (isFailed(apexMx)) return unknown(failureOf(apexMx));
    const { receives, sends } = mailRoleOf(apexMx, apexTxt);
    if (receives === 'yes') return passed('The domain names the servers that take its mail.');
    if (receives === 'no') return passed('The domain says that it takes no mail (a null MX).');
    if (isFailed(apexTxt))
      return unknown(`There is no MX record, but whether one is needed depends on SPF. ${failureOf(apexTxt)}`);

    const about = { description: `${domain} has no MX record.`, evidence: apexMx.exchanges };
    const nullMx = add('If this domain neither sends nor takes mail', recordLine(domain, 'MX', '0 .'));
    if (sends === 'no') {
      return found({
        outcome: 'no-null-mx',
        ...about,
        fix: { advice: 'Publish a “null MX”, so that senders are told at once.', snippets: [nullMx] },
      });
    }
    // Receivers may refuse mail from a domain with a null MX (RFC 7505 4.2), so a sender is never offered one.
    const advice = 'Add the MX records that your mail provider gives you, so that replies and bounces reach you.';
    return found({ outcome: 'missing', ...about, fix: { advice, snippets: sends === 'yes' ? [] : [nullMx] } });
  },
});
