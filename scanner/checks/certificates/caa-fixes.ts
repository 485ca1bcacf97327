import type { Name } from '../../dns/name.ts';
import type { Fix } from '../check.ts';
import { add, recordLine } from '../snippets.ts';

export const iodefLine = (domain: Name): string => recordLine(domain, 'CAA', `0 iodef "mailto:security@${domain}"`);

export const NAME_EVERY_AUTHORITY =
  'Authorities that you leave out can no longer renew your certificates. Include those of your CDN, your hosting and every subdomain.';

/** DNS does not tell which authority a domain uses, so the record is offered with its condition. */
export const firstCaaFix = (domain: Name, withIodef: boolean): Fix => ({
  advice: 'Publish a CAA “issue” record for each certificate authority that you use.',
  snippets: [
    add(
      'If your certificates come from Let’s Encrypt',
      recordLine(domain, 'CAA', '0 issue "letsencrypt.org"'),
      ...(withIodef ? [iodefLine(domain)] : []),
    ),
  ],
  caution: NAME_EVERY_AUTHORITY,
});
