import type { Database, Deadlines } from '#db/database.ts';
import { allMessages } from '#db/queries/messages.ts';
import { secretNamed } from '#db/queries/secrets.ts';
import { type NetworkConfig, toPortable } from '#scanner';
import { Accounts } from './accounts/accounts.ts';
import { createAllowances } from './accounts/allowances.ts';
import { ApiKeys } from './accounts/api-keys.ts';
import { altcha, type CaptchaWork, turnstile } from './accounts/captcha.ts';
import { createExports } from './accounts/data-export.ts';
import { createLimits } from './accounts/rate-limits.ts';
import { Sessions } from './accounts/sessions.ts';
import { Alerts } from './alerts/alerts.ts';
import { Batches } from './batches/batches.ts';
import { createCompliance } from './compliance/compliance.ts';
import { SharedLinks } from './compliance/shared-links.ts';
import { localUrl, networkOptions, type Settings } from './config/settings.ts';
import { Inventories } from './inventory/inventories.ts';
import { createContact } from './mail/contact.ts';
import { Mailer } from './mail/mailer.ts';
import { Newsletter } from './mail/newsletter.ts';
import { Unsubscribing } from './mail/unsubscribing.ts';
import { createAcceptances } from './monitoring/acceptances.ts';
import { MonitorScans } from './monitoring/monitor-scans.ts';
import { Monitors } from './monitoring/monitors.ts';
import { createHealth } from './operations/health.ts';
import { createLog, logFailure } from './operations/log.ts';
import { createMetrics } from './operations/metrics.ts';
import { openDatabase } from './operations/open-database.ts';
import { createActions } from './portfolio/actions.ts';
import { Portfolio } from './portfolio/portfolio.ts';
import { Reports } from './scans/reports.ts';
import { Scans } from './scans/scans.ts';
import { Tools } from './scans/tools.ts';
import { PublicLists } from './statistics/public-lists.ts';
import type { Space } from './teams/space.ts';
import { Teams } from './teams/teams.ts';
import { Pool } from './threads/pool.ts';
import { ScanThread } from './threads/scan-thread.ts';
import type { ThreadSetup } from './threads/threads.ts';
import { Jobs } from './workers/jobs.ts';
import { scheduleRetention } from './workers/retention.ts';

interface Given {
  database?: Database;
  /** The lab's, in the demo and in tests. */
  network?: Partial<NetworkConfig>;
  /** Scans in this thread, in place of one of their own. */
  scanner?: Pick<ScanThread, 'room' | 'scan' | 'runTool'>;
  /** Tests ask for less. */
  captchaWork?: CaptchaWork;
  /** How often workers look for jobs that have become due. */
  pollingSeconds?: number;
  deadlines?: Deadlines;
  demoSamples?: { domain: string; story: string }[];
  /** The demo's emails, by what each shows. */
  demoMessages?: Record<string, string>;
}

/** The services that pages, endpoints and commands use. A process has one. It runs no jobs until it is told to. */
export async function createApp(settings: Settings, given: Given = {}) {
  const log = createLog(settings.LOG_LEVEL);
  const database =
    given.database ??
    (await openDatabase(settings, {
      deadlines: given.deadlines,
      onTrouble: (message, error) => logFailure(log, error, message),
    }));
  const { db, slowDb } = database;
  const health = createHealth(database, settings.MIN_FREE_DISK_MB);
  const metrics = createMetrics();
  const threads: ThreadSetup = {
    network: toPortable(given.network ?? networkOptions(settings)),
    megabytes: settings.THREAD_MEMORY_MB,
    log,
    onFault(err, where) {
      metrics.faults.inc();
      log.error({ err, where }, 'A fault in the scanner');
    },
  };
  const scanThread = new ScanThread(threads);
  const scanner = given.scanner ?? scanThread;
  const pool = new Pool(threads);
  const measured = metrics.measured(scanner);
  const listening = { port: settings.PORT };
  const siteUrl = () => settings.SITE_URL ?? localUrl(settings.HOST, listening.port);

  const jobs = new Jobs(database, log, {
    onTry: (kind, result) => metrics.jobs.inc({ kind, result }),
    hasRoom: health.hasRoom,
    pollingSeconds: given.pollingSeconds,
  });
  const mailer = new Mailer(settings, siteUrl, jobs, log);
  const unsubscribing = new Unsubscribing(await secretNamed(db, 'unsubscribe'));
  const lists = new PublicLists(db, jobs, slowDb);
  const allowances = createAllowances(db, settings);
  const sessions = new Sessions(db);
  const teams = new Teams(db, slowDb, mailer, settings);
  const accounts = new Accounts(db, sessions, allowances, mailer, slowDb, teams.members);
  const keys = new ApiKeys(db);
  const { TURNSTILE_SITE_KEY: siteKey, TURNSTILE_SECRET_KEY: secretKey } = settings;
  const alerts = new Alerts(db, jobs, mailer, unsubscribing, {
    reach: { allowedNetworks: settings.WEBHOOK_ALLOW_NETWORKS, isSealed: !!given.network },
    // The portfolio is made later, from the monitors, which need the alerts.
    portfolio: { overview: (...query) => portfolio.overview(...query) },
    holdSeconds: settings.ALERT_HOLD_SECONDS,
  });
  const monitorScans = new MonitorScans(db, jobs, measured, alerts, settings);
  const monitors = new Monitors(db, monitorScans, settings.MONITORS_PER_USER);
  const acceptances = createAcceptances(db, monitors);
  const portfolio: Portfolio = new Portfolio(db, slowDb, jobs, monitors);
  const batches = new Batches(db, jobs, measured, settings);
  const sharedLinks = new SharedLinks(db);
  scheduleRetention(slowDb, jobs, {
    reportDays: settings.REPORT_RETENTION_DAYS,
    afterReportsWent: () => lists.refreshSoon(),
  });

  const app = {
    settings,
    log,
    demoSamples: given.demoSamples,
    demoMessages: given.demoMessages,
    /** The API key of the demo's own account, which /api hands out. */
    demoKey: undefined as string | undefined,
    /** Gives the demo's DMARC and TLS reports, as an mbox file. */
    demoMailbox: undefined as (() => string) | undefined,
    /** Gives the demo's sample team, as its owner. */
    demoTeam: undefined as (() => Promise<Space>) | undefined,
    /** Set once the server listens, since PORT may be 0. */
    listening,
    metrics,
    jobs,
    limits: createLimits(db, settings),
    allowances,
    scans: new Scans(db, measured, lists, settings.SCANS_AT_ONCE, (error) => logFailure(log, error)),
    reports: new Reports(db),
    lists,
    tools: new Tools(scanner, pool, lists, settings.SCANS_AT_ONCE),
    scanThread,
    pool,
    captcha:
      siteKey && secretKey
        ? turnstile(siteKey, secretKey)
        : altcha(db, await secretNamed(db, 'captcha'), given.captchaWork),
    accounts,
    teams,
    sessions,
    keys,
    alerts,
    monitorScans,
    monitors,
    inventories: new Inventories(db, pool, monitors, settings),
    acceptances,
    portfolio,
    actOnPortfolio: createActions(db, monitors, acceptances),
    batches,
    compliance: createCompliance(db),
    sharedLinks,
    unsubscribing,
    messages: () => allMessages(db),
    newsletter: new Newsletter(db, mailer, unsubscribing),
    contact: createContact(db, mailer, settings.CONTACT_EMAIL),
    ...createExports(db, accounts, teams, async (space) => ({
      apiKeys: await keys.list(space),
      monitors: (await monitors.portfolio(space)).monitors,
      acceptances: await acceptances.list(space),
      portfolioDays: await portfolio.allDays(space),
      alerts: await alerts.list(space, {}),
      sharedLinks: await sharedLinks.list(space),
      alertSettings: await alerts.channels.settingsOf(space),
      alertChannels: await alerts.channels.list(space),
      batches: await batches.all(space),
    })),
    health,
    close: () =>
      jobs
        .stop()
        .finally(() => Promise.all([scanThread.close(), pool.close()]))
        .finally(database.close),
  };
  await jobs.open();
  return app;
}

export type App = Awaited<ReturnType<typeof createApp>>;
