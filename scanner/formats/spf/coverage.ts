import { addressToBytes, familyOf } from '../../dns/address.ts';
import { ADDRESS_BITS } from './parse.ts';

/** Sorted, disjoint ranges of addresses, each without its end. IPv6 lies above IPv4 on one line. */
export type Coverage = [start: bigint, end: bigint][];

const IPV6_START = 1n << 32n;
export const EVERYONE: Coverage = [[0n, IPV6_START + (1n << 128n)]];

/** A range smaller than this cannot add up to "everyone" within the terms that we read. */
const NEGLIGIBLE_PREFIX = 20;

export function coverageOf(address: string, prefixLength: number): Coverage {
  if (prefixLength > NEGLIGIBLE_PREFIX) return [];
  const family = familyOf(address);
  const size = 1n << BigInt(ADDRESS_BITS[family] - prefixLength);
  const number = (addressToBytes(address) ?? []).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const start = (number / size) * size + (family === 6 ? IPV6_START : 0n);
  return [[start, start + size]];
}

export function without(coverage: Coverage, removed: Coverage): Coverage {
  return removed.reduce(
    (left, [from, to]) =>
      left.flatMap(([start, end]): Coverage => {
        if (to <= start || from >= end) return [[start, end]];
        return [...(start < from ? [[start, from]] : []), ...(to < end ? [[to, end]] : [])] as Coverage;
      }),
    coverage,
  );
}

/** The part of the internet that is not reserved is about 86% of IPv4. */
const NEARLY_ALL_PERCENT = 85n;

/** Whether it holds nearly all of the IPv4 internet, or nearly all of the IPv6 one. */
export function isNearlyEveryone(coverage: Coverage): boolean {
  const sizeOf = (ranges: Coverage) => ranges.reduce((sum, [start, end]) => sum + end - start, 0n);
  return [coverageOf('0.0.0.0', 0), coverageOf('2000::', 3)].some(
    (internet) => sizeOf(without(internet, coverage)) * 100n <= sizeOf(internet) * (100n - NEARLY_ALL_PERCENT),
  );
}
