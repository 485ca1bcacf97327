import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { monitorById } from '#db/queries/monitors.ts';
import { startLab } from '#scanner/lab/lab.ts';
import { personalSpace } from '#src/server/teams/space.ts';
import { newCredentials } from '#tests/support/accounts.ts';
import { DATABASES, openEmpty } from '#tests/support/database.ts';
import { eventually } from '#tests/support/eventually.ts';
import { DOMAIN, spf } from '#tests/support/lab.ts';
import { startMailbox } from '#tests/support/mailbox.ts';
import { startReceiver } from '#tests/support/receiver.ts';
import { scanningIn } from '#tests/support/scanner.ts';
import { createApp } from '../app.ts';
import { parseSettings } from '../config/settings.ts';
import { sweep } from '../workers/retention.ts';

const DAY_MS = 86_400_000;

describe.for(Object.entries(DATABASES))('on %s', async ([, create]) => {
  let losses = [];
  const lose = (reply, { query: { question } }) =>
    losses[0] === `${question?.name} ${question?.type}` && losses.shift() ? [] : [reply];
  const lab = await startLab({ domains: { [DOMAIN]: {} }, traits: { ns1: { twist: lose }, ns2: { twist: lose } } });
  const [mailbox, receiver, database] = await Promise.all([startMailbox(), startReceiver(), openEmpty(create)]);
  const settings = {
    SITE_URL: 'https://dns.example.com',
    SMTP_URL: mailbox.url,
    LOG_LEVEL: 'error',
    MONITOR_CONFIRM_SECONDS: '0',
    WEBHOOK_ALLOW_NETWORKS: '127.0.0.1',
  };
  const app = await createApp(parseSettings(settings), { database, ...scanningIn(lab), pollingSeconds: 0.5 });
  await app.jobs.work(['monitor', 'mail', 'webhook']);
  afterAll(() => app.close().then(() => Promise.all([lab.close(), mailbox.close(), receiver.close()])));

  const becomes = (spec) => lab.update({ domains: { [DOMAIN]: spec } });
  let days = 0;

  async function watcher({ isVerified = true } = {}) {
    becomes({});
    const user = await app.accounts.register(newCredentials(), false);
    await app.accounts.change(user, { isVerified });
    onTestFinished(() => app.accounts.delete(user));
    const { added } = await app.monitors.add(personalSpace(user), [
      { domain: DOMAIN, frequency: 'daily', dkimSelectors: [], hosts: [] },
    ]);
    const row = () => monitorById(database.db, added[0].id);
    /** Gives how many scans it took. */
    async function settledAfter(before) {
      await eventually(() => row()).toMatchObject({
        revision: expect.toSatisfy((now) => now > before),
        state: { rechecks: 0 },
      });
      return (await row()).revision - before;
    }
    await settledAfter(0);
    return {
      user,
      alerts: () => app.alerts.list(personalSpace(user), {}),
      async nextDay() {
        const { revision } = await row();
        days += 2;
        const tomorrow = new Date(Date.now() + days * DAY_MS);
        // As two workers would.
        await Promise.all([app.monitorScans.queueDue(tomorrow), app.monitorScans.queueDue(tomorrow)]);
        return settledAfter(revision);
      },
    };
  }

  test('a break gives exactly one alert, its mending one more, and a lost packet none', async () => {
    const { user, alerts, nextDay } = await watcher();
    await app.alerts.channels.changeSettings(personalSpace(user), { webhookUrl: receiver.url });

    losses = [`${DOMAIN} TXT`];
    expect([await nextDay(), losses, await alerts()]).toEqual([1, [], []]);

    becomes({ records: spf('+all') });
    expect([await nextDay(), await nextDay()]).toEqual([2, 1]);
    const [alert, ...others] = await alerts();
    expect([alert, others]).toMatchObject([
      { new: [{ outcome: 'anyone-passes' }], fixed: [], records: [{ type: 'SPF', added: ['v=spf1 +all'] }] },
      [],
    ]);
    const mail = await mailbox.next(user.email);
    expect(mail.subject).toBe(`${DOMAIN}: ${alert.new[0].title}; SPF changed`);
    expect(mail.links).toContain(`${settings.SITE_URL}/account/alerts/${alert.id}`);
    expect(await app.alerts.find([personalSpace(user)], 'scanId', alert.reportId)).toMatchObject({ alert });
    expect(await app.alerts.find([{ id: crypto.randomUUID() }], 'id', alert.id)).toBeUndefined();
    expect(mail.header('list-unsubscribe-post')).toBe('List-Unsubscribe=One-Click');
    await eventually(() => receiver.requests).toHaveLength(1);
    expect(JSON.parse(receiver.requests[0].body).text.split('\n').at(-1)).toBe(mail.links[0]);

    becomes({});
    receiver.statuses.push(503);
    expect([await nextDay(), await nextDay()]).toEqual([2, 1]);
    expect(await alerts()).toMatchObject([{ new: [], fixed: [{ outcome: 'anyone-passes' }] }, alert]);
    expect((await mailbox.next(user.email)).subject).toBe(`${DOMAIN}: 1 finding fixed; SPF changed`);
    await eventually(() => receiver.requests).toHaveLength(3);
    const [mended] = await alerts();
    expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual([alert.id, mended.id, mended.id]);
    expect(mailbox.all).toHaveLength(2);

    expect(await app.reports.latestPublic(DOMAIN)).toBeUndefined();
    expect(await app.allowances.ofUser(user).usage()).toMatchObject({ used: 0 });
    expect((await app.monitors.portfolio(personalSpace(user))).monitors[0]).toMatchObject({
      grade: 'A+',
      findings: [],
      trend: { length: 8 },
    });
  });

  test('mail goes only to a proven address, and stops at one click', async () => {
    const [unproven, leaver] = [await watcher({ isVerified: false }), await watcher()];
    becomes({ drop: ['@ CAA'] });
    await leaver.nextDay();
    await app.unsubscribing.follow((await mailbox.next(leaver.user.email)).token);
    expect(await app.alerts.channels.settingsOf(personalSpace(leaver.user))).toMatchObject({ sendsEmail: false });
    await eventually(() => unproven.alerts()).toHaveLength(1);

    // Mail is sent in order, so this one comes after any that should not have.
    await app.accounts.offerReset(unproven.user.email);
    expect((await mailbox.next(unproven.user.email)).subject).toContain('Reset');
  });

  test('an accepted finding leaves the alerts and the to-do list, and still costs its points', async () => {
    const { user, alerts, nextDay } = await watcher();
    await app.acceptances.add(personalSpace(user), {
      domain: DOMAIN,
      check: 'missing-caa-record',
      outcome: 'missing',
      name: DOMAIN,
      reason: 'Next quarter',
    });
    becomes({ drop: ['@ CAA'] });
    expect([await nextDay(), await alerts()]).toEqual([1, []]);
    const [{ findings, accepted, trend }] = (await app.monitors.portfolio(personalSpace(user))).monitors;
    expect([findings, accepted]).toMatchObject([[], [{ check: 'missing-caa-record', names: [DOMAIN] }]]);
    expect(trend[1]).toBeLessThan(trend[0]);
  });

  test('a test goes to a verified address, or to a URL that is not saved', async () => {
    const user = await app.accounts.register(newCredentials(), false);
    await expect(app.alerts.test.byMail(user)).rejects.toMatchObject({ code: 'unverified' });
    await app.alerts.test.byMail({ ...user, isVerified: true });
    expect((await mailbox.next(user.email)).subject).toBe('A test alert from Zoneward');

    const saved = await app.alerts.channels.changeSettings(personalSpace(user), { webhookUrl: receiver.url });
    await app.alerts.test.toUrl(personalSpace(user), `${receiver.url}0`);
    expect([receiver.requests.at(-1).url, await app.alerts.channels.settingsOf(personalSpace(user))]).toEqual([
      '/hook?team=10',
      saved,
    ]);
  });

  test('the history lists a monitor’s scans when it is asked for them', async () => {
    const { user } = await watcher();
    const totalOf = async (source) => (await app.reports.history(personalSpace(user), { source, page: 1 })).total;
    expect(await Promise.all([undefined, 'all', 'monitor', 'batch'].map(totalOf))).toEqual([0, 1, 1, 0]);
  });

  test('reports and alerts are swept when their time is up, and the monitor goes on', async () => {
    const { user, alerts, nextDay } = await watcher();
    becomes({ drop: ['@ CAA'] });
    await nextDay();
    const ticket = await app.scans.admit({ domain: DOMAIN, audience: { isPublic: true } });
    await ticket.follow(() => {}, new AbortController().signal);
    async function leftAfter(age, reportDays) {
      await sweep(database.db, new Date(Date.now() + age * DAY_MS), { reportDays });
      const { total } = await app.reports.history(personalSpace(user), { domain: DOMAIN, page: 1 });
      return [total, (await alerts()).length, (await app.lists.recentScans()).length];
    }
    expect(await leftAfter(89, 365)).toEqual([3, 1, 1]);
    expect(await leftAfter(91, 365)).toEqual([0, 1, 1]);
    expect(await leftAfter(366, 0)).toEqual([0, 0, 1]);
    expect(await leftAfter(366, 365)).toEqual([0, 0, 0]);
    expect([await nextDay(), await alerts()]).toEqual([1, []]);
  });

  test('a host is remembered and exported, and its later fault is told, though no source names it any more', async () => {
    const { user, alerts, nextDay } = await watcher();
    const sale = `spring-sale.${DOMAIN}`;
    const exported = async () => JSON.parse((await Array.fromAsync(await app.dataOf(user))).join(''));
    becomes({ records: 'blog CNAME spring-sale\nspring-sale A 192.0.2.80', dnssec: false });
    await nextDay();
    becomes({ records: 'spring-sale CNAME shop.lapsed.example.', dnssec: false });
    await nextDay();
    expect((await alerts())[0].new).toContainEqual(
      expect.objectContaining({ check: 'cname-to-expired-domain', names: [sale] }),
    );
    const { rememberedHosts, scans } = await exported();
    expect(rememberedHosts[DOMAIN]).toContain(sale);
    expect(scans.map(({ thorough, isPublic, hosts }) => [thorough, isPublic, hosts])).toEqual(
      scans.map(() => [true, false, undefined]),
    );
  });
});
