import type { DnsRecord } from '../../dns/message.ts';
import { txtString } from '../../dns/rdata.ts';

/** RFC 7208 4.5. */
export const isSpf = (record: DnsRecord): boolean => /^v=spf1( |$)/i.test(txtString(record));

/** The domain says that it sends no mail. */
export const sendsNothing = (record: DnsRecord): boolean => /^v=spf1 +-all *$/i.test(txtString(record));

/** A term that names a sender, or tries to. */
export const namesSender = (term: string): boolean => !/^([~?-]|\+?all$|exp=)/i.test(term);
