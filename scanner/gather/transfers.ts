import { query } from '../dns/exchange.ts';
import { perServer } from './contacts.ts';

/** The transport hangs up at the first record after the SOA. */
export const transfers = perServer(({ server }, probes, { domain }) =>
  probes.probe(server, query(domain, 'AXFR', { edns: undefined }), { transport: 'tcp' }),
);
