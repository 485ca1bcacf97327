/** IANA's "DNS Security Algorithm Numbers", by the mnemonics that zone files may use. */
// biome-ignore format: a table
export const ALGORITHM_NAMES: Record<number, string> = {
  1: 'RSAMD5', 3: 'DSA', 5: 'RSASHA1', 6: 'DSA-NSEC3-SHA1', 7: 'RSASHA1-NSEC3-SHA1', 8: 'RSASHA256', 10: 'RSASHA512',
  12: 'ECC-GOST', 13: 'ECDSAP256SHA256', 14: 'ECDSAP384SHA384', 15: 'ED25519', 16: 'ED448', 17: 'SM2SM3',
  18: 'ML-DSA-44', 23: 'ECC-GOST12',
};

export const algorithmName = (algorithm: number): string => ALGORITHM_NAMES[algorithm] ?? `algorithm ${algorithm}`;
