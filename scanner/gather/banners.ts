import { CLASS_CHAOS } from '../dns/codes.ts';
import { message } from '../dns/message.ts';
import { txtBytes } from '../dns/rdata.ts';
import { visibleBytes } from '../dns/text.ts';
import { LIMITS } from '../limits.ts';
import { perServer } from './contacts.ts';
import type { Probe } from './prober.ts';

export interface BannerProbe extends Probe {
  /** What the server says that it runs, made safe to show. */
  banner: string | undefined;
}

const LONGEST_BANNER = 200;

export const banners = perServer(async ({ server }, probes) => {
  async function askFor(name: string): Promise<BannerProbe> {
    const question = message({ question: { name, type: 'TXT', class: CLASS_CHAOS } });
    const probe = await probes.probe(server, question, { patienceMs: LIMITS.briefSilenceMs, background: true });
    const record = probe.exchange.reply?.answer.find(({ type }) => type === 'TXT');
    return { ...probe, banner: record && visibleBytes(txtBytes(record), LONGEST_BANNER) };
  }
  const [usual, alternative] = await Promise.all([askFor('version.bind'), askFor('version.server')]);
  return usual.banner || !alternative.banner ? usual : alternative;
});
