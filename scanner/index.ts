export { parseNetwork } from './dns/address.ts';
export { visible } from './dns/text.ts';
export { type ParsedDomain, parseDomain } from './domain.ts';
export type { SpfAnswer, SpfQuestion } from './formats/spf/evaluate.ts';
export { parseResolver, parseRootHints, parseTrustAnchors } from './net/config.ts';
export type * from './report/overview.ts';
export type * from './report/schema.ts';
export { Scanner, type ScannerOptions, type ScanOptions } from './scanner.ts';
export { parseSelectors } from './selectors.ts';
