// The built site against the lab, with real settings and a real database. Tests run it as a process.
import { DEADLINES } from '#db/database.ts';
import { startLab } from '#scanner/lab/lab.ts';
import { sampleWorld } from '#scanner/lab/samples.ts';
import { serve, work } from '#src/cli/commands/serve.ts';
import { createApp } from '#src/server/app.ts';
import { parseSettings } from '#src/server/config/settings.ts';
import { startSite } from '#src/server/http/site.ts';
import { openEmpty } from './database.ts';
import { scanningIn } from './scanner.ts';

const world = sampleWorld();
const SHARED_DMARC = '_dmarc TXT "v=DMARC1; p=reject; rua=mailto:reports@mailer.example"';
const usualDomains = {
  ...world.domains,
  'shy.example': { records: `_zoneward TXT "unlisted"\n${SHARED_DMARC}` },
  ...Object.fromEntries(['sister', 'brother', 'cousin'].map((name) => [`${name}.example`, { records: SHARED_DMARC }])),
  // The API's examples name it.
  'example.com': {},
  ...Object.fromEntries(
    Array.from({ length: Number(process.env.LAB_DOMAINS ?? 0) }, (_, index) => [
      `client${index}.example`,
      { dnssec: false },
    ]),
  ),
  'xn--bcher-kva.example': {},
  // A dead server keeps a scan going for three seconds, in which a test can act.
  'slow.example': { servers: ['ns1', 'dead'] },
  'slower.example': { servers: ['ns1', 'dead'] },
  // Unsigned, or its NSEC records would give the name away.
  'overlooked.example': { dnssec: false, records: 'spring-sale CNAME shop.lapsed.example.' },
  'hostile.example': {
    records: `
      @ TXT "v=spf1 mx -all"
      @ TXT "</script><img src=x onerror=alert(1)>"
      @ TXT "nul\\000 escape\\027[2J bidi\\226\\128\\174"
      @ TXT "not-utf8\\237\\160\\128"`,
  },
};

async function open(environment) {
  const domains = { ...usualDomains };
  // Each certificate log fails the first time that it is asked about this domain.
  const logsAsked = new Set();
  const outside = {
    ...world.outside,
    certified: [...world.outside.certified, 'spring-sale.overlooked.example'],
    intercept: ({ host, search }) =>
      search.includes('overlooked.example') && !logsAsked.has(host) && logsAsked.add(host)
        ? { status: 403 }
        : undefined,
  };
  const lab = await startLab({
    ...world,
    outside,
    domains,
    conditions: JSON.parse(environment.LAB_CONDITIONS ?? '{}'),
  });
  const network = { ...lab.network, hasStandIns: true };
  const app = await createApp(parseSettings(environment), {
    ...(environment.LAB_LIGHT_SCANS ? scanningIn({ network }) : { network }),
    database: environment.DATA_DIR || environment.DATABASE_URL ? undefined : await openEmpty(),
    pollingSeconds: Number(environment.LAB_POLLING_SECONDS) || undefined,
    deadlines: { ...DEADLINES, ...JSON.parse(environment.LAB_DEADLINES ?? '{}') },
    captchaWork: { cost: 1, leastTries: 10, mostTries: 20 },
  });
  return { app, lab, change: (changed) => lab.update({ ...world, outside, domains: Object.assign(domains, changed) }) };
}

const current = {};

/** What a test can ask for. */
const ORDERS = {
  change(changed) {
    current.change(changed);
    process.send('changed');
  },
  async open(settings) {
    Object.assign(current, await open({ ...process.env, ...settings }));
    current.site = await startSite(current.app);
    if (current.app.settings.RUN_JOBS) await current.app.jobs.work();
    console.log(`The test site is at ${current.site.url}`);
  },
  async close() {
    await current.site.stop();
    current.lab.close();
    globalThis.zonewardApp = undefined;
    console.log('The test site is closed');
  },
};
process.on('message', ([order, details]) => ORDERS[order](details));

if (process.argv[2] === 'on-order') {
  process.on('disconnect', () => process.exit());
} else {
  Object.assign(current, await open(process.env));
  await (process.argv[2] === 'worker' ? work(current.app) : serve(current.app, 'The test site'));
}
