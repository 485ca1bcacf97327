import type { Name } from '../dns/name.ts';
import { HOSTS } from './hosts.ts';
import type { DomainSpec, WorldSpec } from './world.ts';

export interface Sample extends DomainSpec {
  domain: Name;
  story: string;
}

/** The demo's domains. Their grades are not written down anywhere: the demo scans them. */
export const SAMPLES: Sample[] = [
  { domain: 'well-kept.example', story: 'Two DNS hosts, and a strict mail policy.' },
  {
    domain: 'parked.example',
    story: 'Not in use, and locked against forged mail.',
    servers: ['ns1', 'basic'],
    records: `
      @       MX   0 .
      @       TXT  "v=spf1 -all"
      _dmarc  TXT  "v=DMARC1; p=reject"
      @       CAA  0 issue ";"`,
  },
  { domain: 'bakery.example', story: 'Sound, but any authority may issue its certificates.', drop: ['@ CAA'] },
  {
    domain: 'firewalled.example',
    story: 'A firewall lets only UDP through to one server.',
    servers: ['ns1', 'no-tcp'],
  },
  { domain: 'newsletter.example', story: 'Sends a lot of mail, with no DMARC record.', drop: ['_dmarc TXT'] },
  {
    domain: 'half-moved.example',
    story: 'A move between DNS hosts that was never finished.',
    servers: ['ns1', 'ns2', 'stale'],
    ns: [HOSTS.ns1.name, HOSTS.ns2.name],
    registryNs: [HOSTS.ns1.name, HOSTS.stale.name],
    stale: '@ MX 10 www',
  },
  {
    domain: 'garage.example',
    story: 'One old server under a desk.',
    servers: ['old'],
    drop: ['@ CAA'],
  },
  {
    domain: 'side-project.example',
    story: 'A website, and no thought for mail.',
    drop: ['@ MX', '@ TXT', '_dmarc TXT', '@ CAA'],
  },
  {
    domain: 'flaky.example',
    story: 'One server is gone, and another has lost its IPv6.',
    servers: ['ns1', 'dead', 'dead-v6'],
    drop: ['_dmarc TXT'],
  },
  { domain: 'open-book.example', story: 'One server hands the whole zone to anyone.', servers: ['ns1', 'leaky'] },
  { domain: 'lapsed.example', story: 'The DNS host has closed the account.', servers: ['lame', 'servfail'] },
  {
    domain: 'neglected.example',
    story: 'Set up long ago, and never looked at again.',
    servers: ['leaky', 'open', 'loud'],
    drop: ['_dmarc TXT', '@ CAA'],
    records: Array.from(
      { length: 16 },
      (_, index) => `@ TXT "service-${index + 1}-verification=${'0123456789abcdef'.repeat(4)}"`,
    ).join('\n'),
  },
];

export const sampleWorld = (): WorldSpec => ({
  domains: Object.fromEntries(SAMPLES.map((sample) => [sample.domain, sample])),
});
