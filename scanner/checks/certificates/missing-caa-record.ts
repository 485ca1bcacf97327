import { failureOf, isFailed } from '../../dns/lookup.ts';
import { caaClimb } from '../../gather/caa.ts';
import { defineCheck, found, passed, rfc, unknown } from '../check.ts';
import { add, recordLine } from '../snippets.ts';

export default defineCheck({
  id: 'missing-caa-record',
  area: 'certificates',
  category: 'CAA',
  title: 'CAA record',
  references: [rfc(8659, '3')],
  needs: { caaClimb },
  outcomes: {
    missing: {
      severity: 'low',
      title: 'Any certificate authority may issue for the domain',
      consequence:
        'An attacker needs to fool only the weakest of them to get a certificate for your site. A CAA record narrows that to the ones you use.',
      appliedBy: 'dns-host',
    },
  },
  judge({ caaClimb: { lookups, deciding } }, domain) {
    if (deciding)
      return isFailed(deciding) ? unknown(failureOf(deciding)) : passed(`The CAA records at ${deciding.name} apply.`);
    const caa = (data: string) => recordLine(domain, 'CAA', data);
    return found({
      outcome: 'missing',
      description: `There is no CAA record at ${domain} or above it.`,
      evidence: lookups.flatMap(({ exchanges }) => exchanges),
      fix: {
        advice: 'Publish a CAA record for each certificate authority that you use.',
        snippets: [
          add(
            'If your certificates come from Let’s Encrypt',
            caa('0 issue "letsencrypt.org"'),
            caa(`0 iodef "mailto:security@${domain}"`),
          ),
        ],
        caution:
          'Authorities that you leave out can no longer renew your certificates. Include those of your CDN, your hosting and every subdomain.',
      },
    });
  },
});
