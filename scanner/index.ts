export { parseNetwork } from './dns/address.ts';
export { visible } from './dns/text.ts';
export { type ParsedDomain, parseDomain } from './domain.ts';
export { parseResolver, parseRootHints } from './net/config.ts';
export type * from './report/schema.ts';
export { Scanner, type ScannerOptions, type ScanOptions } from './scanner.ts';
