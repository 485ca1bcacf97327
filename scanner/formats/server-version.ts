import { ADVISORIES, type Advisory, END_OF_LIFE, type Product } from '../data/server-advisories.ts';

export interface Software {
  product: Product;
  version: string;
  /** Distributions fix flaws without changing the maker's version number. */
  isDistributionBuild: boolean;
}

export interface Exposure {
  advisories: Advisory[];
  isEndOfLife: boolean;
}

/** What comes before the version. BIND gives a bare number, so only one that it could have is taken for it. */
const PREFIXES: [Product, RegExp][] = [
  ['BIND', /^(?:(?:ISC )?BIND )?(?=9\.\d{1,2}\.\d)/i],
  ['NSD', /^NSD /i],
  ['Unbound', /^unbound /i],
  ['Knot DNS', /^Knot DNS /i],
  ['Knot Resolver', /^Knot Resolver /i],
  ['PowerDNS Authoritative Server', /^PowerDNS Authoritative Server /i],
  ['PowerDNS Recursor', /^PowerDNS Recursor /i],
  ['dnsmasq', /^dnsmasq-/i],
];

const VERSION = /^\d+(?:\.\d+){1,2}(?:(?:-P|rel)\d+)?/;
const DISTRIBUTION = /debian|deb\d|ubuntu|raspbian|red ?hat|-RH\b|\.el\d|\.fc\d|suse|amzn|alpine/i;

export function parseBanner(banner: string): Software | undefined {
  const [product, prefix] = PREFIXES.find(([, pattern]) => pattern.test(banner)) ?? [];
  const version = prefix && VERSION.exec(banner.replace(prefix, ''))?.[0];
  return product && version ? { product, version, isDistributionBuild: DISTRIBUTION.test(banner) } : undefined;
}

/** A patch level, as in `9.9.7-P2` and `2.92rel2`, counts as one more number. */
function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) => version.split(/\D+/).map(Number));
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

function isInRanges(version: string, ranges: string): boolean {
  return ranges.split(' ').some((range) => {
    const [low = '', high = ''] = range.split('..');
    const isBelowTop = high.startsWith('<')
      ? compareVersions(version, high.slice(1)) < 0
      : compareVersions(version, high) <= 0;
    return compareVersions(version, low) >= 0 && isBelowTop;
  });
}

export function exposureOf({ product, version }: Software, recurses: boolean): Exposure {
  const ended = END_OF_LIFE[product];
  return {
    advisories: ADVISORIES[product].filter(
      ({ affected, resolverOnly }) => (recurses || !resolverOnly) && isInRanges(version, affected),
    ),
    isEndOfLife: ended !== undefined && isInRanges(version, ended),
  };
}
