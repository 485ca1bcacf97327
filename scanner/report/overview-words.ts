// How the overview reads, in the page and in the terminal. Runs in the browser too.
import type { Chain, ChainZone, Overview, SpfRow } from './overview.ts';
import { countOf, issuersInWords, listOf } from './words.ts';

export const SPF_LOOKUP_LIMIT = 10;

const SENDS = { yes: 'Sends mail', no: 'Sends no mail', unsaid: 'Does not say whether it sends mail' };
const RECEIVES = { yes: 'receives mail', no: 'takes none', unsaid: 'names no server to receive it' };
const POLICIES = { none: 'delivered', quarantine: 'sent to spam', reject: 'rejected' };

export function overviewFacts({ mail, dmarc, dkim, caa }: Overview): [label: string, value: string][] {
  const facts: [string, string | false | undefined][] = [
    ['Mail', mail && `${SENDS[mail.sends]}, and ${RECEIVES[mail.receives]}`],
    ['Mail services', mail && listOf(mail.providers)],
    [
      'Forged mail (DMARC)',
      dmarc &&
        `From the domain: ${POLICIES[dmarc.domain]}. From subdomains: ${POLICIES[dmarc.subdomains]}. From subdomains that do not exist: ${POLICIES[dmarc.missingNames]}.` +
          (dmarc.percent < 100 ? ` Older receivers apply this to ${dmarc.percent}% of it.` : ''),
    ],
    [
      'DKIM keys',
      dkim &&
        listOf(dkim.map(({ name, type, bits }) => `${name} (${type === 'rsa' ? `RSA, ${bits} bits` : 'Ed25519'})`)),
    ],
    ['Certificates from', caa && issuersInWords(caa.issuers)],
    [
      'Wildcard certificates from',
      caa && String(caa.issuers) !== String(caa.wildcardIssuers) && issuersInWords(caa.wildcardIssuers),
    ],
  ];
  return facts.flatMap(([label, value]) => (value ? [[label, value] as [string, string]] : []));
}

const ROW_STATES: Record<SpfRow['state'], string> = {
  ok: '',
  void: 'finds nothing',
  macro: 'depends on the message',
  loop: 'leads back',
  failed: 'could not be looked up',
  skipped: 'not followed',
  'several-records': 'has several records',
  invalid: 'syntax error',
  ignored: 'never used',
};

export function spfRowNote({ state, cost = 0, moreRanges }: SpfRow): string {
  const notes = [
    ROW_STATES[state],
    cost > 1 && `costs ${cost} in all`,
    moreRanges && `and ${countOf(moreRanges, 'more range')}`,
  ];
  return notes.filter(Boolean).join(', ');
}

export const spfHeading = ({ lookups, isCutShort }: NonNullable<Overview['spf']>): string =>
  `SPF needs ${isCutShort ? 'at least ' : ''}${lookups} of ${SPF_LOOKUP_LIMIT} look-ups`;

export const SPF_LIMIT_NOTE = 'Receivers stop here. Senders below this line fail.';

export const CHAIN_STATES: Record<Chain['state'], string> = {
  secure: 'Secure',
  insecure: 'Not protected',
  bogus: 'Broken',
  unknown: 'Not checked',
};

export const zoneTitle = ({ name }: ChainZone): string => (name === '.' ? 'The root' : name);

export function dsInWords({ name, ds, state }: ChainZone): string[] {
  if (ds.length === 0) return [state === 'unknown' ? 'No DS record was read' : 'No DS record'];
  const suffix = (matchesKey: boolean) =>
    matchesKey || state === 'unknown' || state === 'insecure'
      ? ''
      : state === 'bogus'
        ? ', which is not there'
        : ' (spare)';
  return ds.map(
    ({ keyTag, matchesKey }) => `${name === '.' ? 'Trust anchor' : 'DS record'} for key ${keyTag}${suffix(matchesKey)}`,
  );
}

export const keyInWords = ({ keyTag, role, algorithm, bits }: ChainZone['keys'][number]): string =>
  `${role === 'key-signing' ? 'Main' : 'Zone'} key ${keyTag} · ${algorithm}${bits ? `, ${bits} bits` : ''}`;
