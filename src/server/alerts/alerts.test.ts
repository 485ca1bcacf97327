import { eq, sql } from 'drizzle-orm';
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { addMember } from '#db/queries/spaces.ts';
import { monitors, usage } from '#db/schema.ts';
import { appOn, newSpace } from '#tests/support/app.ts';
import { DATABASES, openEmpty } from '#tests/support/database.ts';
import { both, finding, newMx, stubScans } from '#tests/support/estate.ts';
import { eventually } from '#tests/support/eventually.ts';
import { scanLab } from '#tests/support/lab.ts';
import { startMailbox } from '#tests/support/mailbox.ts';
import { IS_QUICK } from '#tests/support/mode.ts';
import { startReceiver } from '#tests/support/receiver.ts';

const healthy = await scanLab();
const OPEN_SPF = finding('spf-policy', 'anyone-passes', 'critical');
const NO_CAA = finding('missing-caa-record', 'missing', 'low');
const MANY = IS_QUICK ? 12 : 300;

describe.for(Object.entries(DATABASES))('on %s', async ([name, create]) => {
  const [mailbox, receiver, database] = await Promise.all([startMailbox(), startReceiver(), openEmpty(create)]);
  const { db } = database;
  const app = await appOn(database, {
    SMTP_URL: mailbox.url,
    MONITOR_CONFIRM_SECONDS: '0',
    MONITORS_PER_USER: '0',
    WEBHOOK_ALLOW_NETWORKS: '127.0.0.1',
  });
  await app.jobs.work(['monitor', 'mail', 'webhook', 'held-alerts']);
  afterAll(() => app.close().then(() => Promise.all([database.close(), mailbox.close(), receiver.close()])));
  const { edits, scan, settled, monitor, scanNow, endHolds } = stubScans(app, db, healthy);
  const { channels } = app.alerts;
  beforeEach(() => edits.clear());

  async function verified() {
    const space = await newSpace(app);
    await app.accounts.change(space.sponsor, { isVerified: true });
    return space;
  }
  const mailsTo = ({ sponsor }) => mailbox.all.filter(({ recipients }) => recipients.includes(sponsor.email));
  const subjectsTo = (space) => mailsTo(space).map(({ subject }) => subject);

  /** Gives a function that reads what it has received. */
  async function hook(space, choices = {}) {
    const key = crypto.randomUUID();
    await channels.addWebhook(space, { webhookUrl: `${receiver.url}&key=${key}`, ...choices });
    return () => receiver.requests.filter(({ url }) => url.includes(key)).map(({ body }) => JSON.parse(body));
  }

  async function estate(count, space) {
    const domains = Array.from({ length: count }, (_, index) => `d${String(index).padStart(3, '0')}.example`);
    const owner = space ?? (await verified());
    const ids = await monitor(owner, domains);
    const change = (edit, some = domains) => {
      for (const domain of some) edits.set(domain, edit);
    };
    return { space: owner, domains, change, ids, scanOf: (index) => scanNow(ids[domains[index]]) };
  }

  /** Scans of these domains do not end until the result is called. */
  function stall(domains) {
    const { promise, resolve } = Promise.withResolvers();
    const usual = scan.getMockImplementation();
    scan.mockImplementation((domain) => (domains.includes(domain) ? promise.then(() => usual(domain)) : usual(domain)));
    return () => {
      scan.mockImplementation(usual);
      resolve();
      return settled();
    };
  }

  const tag = (id, ...tags) => db.update(monitors).set({ tags }).where(eq(monitors.id, id));

  test('one event on many domains is one message, even if the process dies between steps', {
    timeout: 900_000,
  }, async () => {
    // The whole size is tried on PostgreSQL if there is one, since its transactions really overlap.
    const count = name === Object.keys(DATABASES).at(-1) ? MANY : Math.min(MANY, 30);
    const { space, domains, change, scanOf } = await estate(count);
    const [grouped, perDomain] = [await hook(space), await hook(space, { format: 'json-per-domain' })];
    const [early, late] = [domains.slice(0, -2), domains.slice(-2)];
    change(newMx, early);
    change(both(newMx, NO_CAA), [domains[7]]);

    // Once when the other scans have been asked for, and once when the messages have been queued.
    const observe = app.alerts.grouping.observe.bind(app.alerts.grouping);
    const crashes = [(more) => more.length > 3, (_, queued) => queued > 0];
    const spy = vi.spyOn(app.alerts.grouping, 'observe').mockImplementation(async (tx, ...rest) => {
      const more = await observe(tx, ...rest);
      const isLate = crashes.length === 1;
      const result = isLate
        ? await tx.execute(sql`select from pgboss.job where name = 'webhook' and state < 'active'`)
        : [];
      if (crashes[0]?.(more, (result.rows ?? result).length) && crashes.shift()) throw new Error('The process died');
      return more;
    });
    await scanOf(0);
    spy.mockRestore();
    expect(crashes).toEqual([]);
    expect(subjectsTo(space)).toEqual([`${count - 2} domains: MX changed`]);
    expect(mailsTo(space)[0].text).toContain(`Added: 0 [domain].mail.provider.example. (${count - 2} domains)`);
    expect(mailsTo(space)[0].text).toContain('without another message');
    expect(grouped()).toMatchObject([{ data: { domain: domains[0], new: [], alerts: { length: count - 2 } } }]);

    change(newMx, late);
    await scanOf(count - 1);
    await scanOf(count - 2);
    await endHolds().then(settled);
    expect([mailsTo(space).length, grouped().length]).toEqual([1, 1]);
    expect(await app.alerts.latest(space, 20)).toMatchObject([{ count }]);
    expect(
      perDomain()
        .map(({ data }) => data.domain)
        .sort(),
    ).toEqual(domains);
    expect(await app.alerts.list(space, { domain: late[0] })).toMatchObject([{ records: [{ type: 'MX' }] }]);
  });

  test('a lone critical alert waits for no other scan, and a later one like it gets its own message', async () => {
    const { space, domains, change, ids, scanOf } = await estate(4);
    change(OPEN_SPF, [domains[0]]);
    const resume = stall(domains.slice(1));
    await app.monitorScans.queue({ id: ids[domains[0]] });
    await eventually(() => subjectsTo(space)).toEqual(['d000.example: The fault anyone-passes']);
    await resume();
    change(OPEN_SPF, [domains[2]]);
    await scanOf(2);
    expect(subjectsTo(space).slice(1)).toEqual(['d002.example: The fault anyone-passes']);
  });

  test('a critical finding on one domain is not hidden in an event on all of them', async () => {
    const { space, domains, change, scanOf } = await estate(4);
    change(newMx);
    change(both(newMx, OPEN_SPF), [domains[3]]);
    await scanOf(0);
    expect(subjectsTo(space).sort()).toEqual([
      '3 domains: MX changed',
      'd003.example: The fault anyone-passes; MX changed',
    ]);
  });

  test('the hold is bounded, and the domains that it says are being checked join without a message', async () => {
    const { space, domains, change, ids } = await estate(4);
    change(NO_CAA);
    const resume = stall([domains[3]]);
    await app.monitorScans.queue({ id: ids[domains[0]] });
    await eventually(() => app.alerts.list(space, {})).toHaveLength(3);
    expect(mailsTo(space)).toEqual([]);
    await endHolds();
    await eventually(() => subjectsTo(space)).toEqual(['3 domains: The fault missing']);
    await resume();
    expect(mailsTo(space)).toMatchObject([{ text: expect.stringContaining('still checking 1 more domain') }]);
    expect(await app.alerts.latest(space, 20)).toMatchObject([{ count: 4 }]);
  });

  test('whoever was told of one domain hears when there are more, and of a fault that comes back', async () => {
    const { space, domains, change, scanOf } = await estate(3);
    change(NO_CAA, [domains[0]]);
    await scanOf(0);
    for (const edit of [NO_CAA, undefined, NO_CAA]) {
      change(edit);
      await scanOf(1);
    }
    expect(subjectsTo(space)).toEqual([
      'd000.example: The fault missing',
      '3 domains: The fault missing',
      '3 domains: 1 finding fixed',
      '3 domains: The fault missing',
    ]);
  });

  test('channels get what their tags and severity choose', async () => {
    const { space, domains, change, ids, scanOf } = await estate(3);
    await tag(ids[domains[1]], 'shop', 'eu');
    const hooks = [await hook(space, { tags: ['shop', 'us'] }), await hook(space, { minSeverity: 'high' })];
    for (const edit of [NO_CAA, both(NO_CAA, newMx)]) {
      change(edit);
      await scanOf(0);
    }
    expect(hooks.map((read) => read().map(({ text }) => text.split('\n')[0]))).toEqual([
      ['d001.example: The fault missing', 'd001.example: MX changed'],
      ['3 domains: MX changed'],
    ]);
  });

  test('a team’s mail goes to its verified members, for as long as each is one and wants it', async () => {
    const [owner, editor, leaver, viewer, unproven] = [
      await verified(),
      await verified(),
      await verified(),
      await verified(),
      await newSpace(app),
    ];
    const team = await app.teams.create(owner.sponsor, 'Shop');
    for (const { id } of [editor, leaver, unproven]) await addMember(db, team.id, id, 'editor');
    await addMember(db, team.id, viewer.id, 'viewer');
    const { change, scanOf } = await estate(1, team);
    const counts = () => [owner, editor, leaver, viewer, unproven].map((each) => mailsTo(each).length);
    change(NO_CAA);
    await scanOf(0);
    expect(counts()).toEqual([1, 1, 1, 0, 0]);

    await app.teams.members.remove(team, leaver.id);
    await app.unsubscribing.follow(mailsTo(editor)[0].token);
    await app.unsubscribing.follow(mailsTo(editor)[0].token);
    expect(
      (await app.teams.activity(team, 1)).entries.filter(({ action }) => action === 'channel.changed'),
    ).toMatchObject([{ actor: editor.actor, text: 'Unsubscribed from all email.' }]);
    const { id } = await channels.mailOf(team, editor.sponsor);
    await expect(channels.change(team, owner.sponsor, id, { sendsAlerts: true })).rejects.toMatchObject({
      status: 403,
    });
    await channels.change(team, viewer.sponsor, (await channels.mailOf(team, viewer.sponsor)).id, {
      sendsAlerts: true,
    });
    change(undefined);
    await scanOf(0);
    expect(counts()).toEqual([2, 1, 1, 1, 0]);
    expect(await channels.settingsOf(editor)).toMatchObject({ sendsEmail: true });
  });

  test('a new team gets no further scans to look for an event on other domains', async () => {
    const { sponsor } = await verified();
    const { change, scanOf } = await estate(2, await app.teams.create(sponsor, 'Shop'));
    await db
      .insert(usage)
      .values({ key: `alert scans ${sponsor.id}`, day: new Date().toISOString().slice(0, 10), used: 8 });
    change(NO_CAA);
    await scanOf(0);
    expect(subjectsTo({ sponsor })).toEqual(['d000.example: The fault missing']);
  });

  test('the settings call of release 0.3.0 keeps its JSON for an Azure workflow', async () => {
    const space = await newSpace(app);
    await channels.changeSettings(space, { webhookUrl: 'https://prod-00.westus.logic.azure.com/workflows/1' });
    expect((await channels.list(space)).at(-1).format).toBe('json-per-domain');
  });

  test('webhooks are bounded, and neither the log nor an editor learns a URL', async () => {
    const team = await app.teams.create((await newSpace(app)).sponsor, 'Shop');
    const add = () => channels.addWebhook(team, { webhookUrl: 'https://private.example/hook' });
    const [{ id }] = await Promise.all(Array.from({ length: 10 }, add));
    await expect(add()).rejects.toMatchObject({ code: 'too-many-webhooks' });
    await channels.change(team, team.sponsor, id, { webhookUrl: 'https://private.example/other' });
    await channels.remove(team, id);
    await expect(app.alerts.test.toWebhook(team)).rejects.toThrow('private.example');
    await expect(app.alerts.test.toWebhook({ ...team, role: 'editor' })).rejects.toThrow(/^The test failed/);
    const { entries } = await app.teams.activity(team, 1);
    expect([entries.length, /private|whsec/.test(JSON.stringify(entries))]).toEqual([13, false]);
  });

  test('a digest goes once a week to those who chose it, and says what needs work, changed and was not checked', async () => {
    const [owner, empty] = [await verified(), await verified()];
    const team = await app.teams.create(owner.sponsor, 'Shop');
    await app.teams.create(empty.sponsor, 'Empty');
    const { domains, change, ids, scanOf } = await estate(3, team);
    await tag(ids[domains[2]], 'eu');
    const hooks = [
      await hook(team, { sendsAlerts: false }),
      await hook(team, { sendsDigest: true, sendsAlerts: false, tags: ['eu'] }),
    ];
    change(both(NO_CAA, OPEN_SPF), [domains[0]]);
    await scanOf(0);
    change(NO_CAA, [domains[0]]);
    change(newMx, [domains[1]]);
    await scanOf(0);
    await scanOf(1);
    await db.update(monitors).set({ lastError: 'No answer.' }).where(eq(monitors.id, ids[domains[2]]));

    const nextWeek = new Date(Date.now() + 7 * 86_400_000);
    // As several workers would.
    await Promise.all([undefined, nextWeek, nextWeek].map((now) => app.alerts.queueDigests(now)));
    await app.alerts.queueDigests(nextWeek).then(settled);
    const digests = mailsTo(owner).filter(({ subject }) => subject.includes('digest'));
    expect([digests, mailsTo(empty)]).toMatchObject([
      [{ subject: 'Weekly digest for Shop: 1 of 3 domains needs work' }],
      [],
    ]);
    expect(digests[0].text).toMatch(
      /gave no grade: 1 domain\s+Fix these first\s+- Low: .*: 1 domain\s+New last week\s+- Critical.*Fixed last week\s+- Critical.*Records changed last week\s+- MX: d001/s,
    );
    expect(hooks.map((read) => read())).toMatchObject([
      [],
      [
        {
          type: 'monitor.digest',
          text: expect.stringContaining('1 of 1 domain could not be fully checked'),
          data: { newFindings: [] },
        },
      ],
    ]);
    await app.unsubscribing.follow(digests[0].token);
    expect(await channels.mailOf(team, owner.sponsor)).toMatchObject({ sendsAlerts: true, sendsDigest: false });
  });

  test('what an upgrade finds is one summary, and a real change beside it is an alert', async () => {
    const { space, domains, change, ids, scanOf } = await estate(12);
    const perDomain = await hook(space, { format: 'json-per-domain' });
    change(finding('edns-compliance', 'no-edns', 'medium'));
    await scanOf(0);
    await db.update(monitors).set({ state: sql`watch - 'checksVersion'` }).where(eq(monitors.spaceId, space.id));
    const [mails, calls] = [mailsTo(space).length, perDomain().length];

    const noTls = finding('smtp-tls', 'no-starttls', 'medium');
    change(noTls);
    change(both(noTls, OPEN_SPF), [domains[5]]);
    await scanOf(0);
    expect(subjectsTo(space).slice(mails).sort()).toEqual([
      '12 domains: what Zoneward’s updated checks found',
      'd005.example: The fault anyone-passes',
    ]);
    expect(mailsTo(space).find(({ subject }) => subject.includes('updated')).text).toMatch(
      /new and corrected checks.*Now reported\s+- Medium: The fault no-starttls.*No longer reported\s+- Medium: The fault no-edns/s,
    );
    expect(
      perDomain()
        .slice(calls)
        .map(({ type }) => type)
        .sort(),
    ).toEqual(['monitor.alert', 'monitor.upgrade']);

    expect((await app.portfolio.overview(space)).counts).toMatchObject({ new: 1, fixed: 0 });

    change(undefined, [domains[0]]);
    await scanOf(0);
    expect(subjectsTo(space).at(-1)).toBe('d000.example: 1 finding fixed');

    // A check that could not be completed in time for the summary.
    await db
      .update(monitors)
      .set({ state: sql`watch || '{"olderChecks": {"dane-tlsa": 1}}'` })
      .where(eq(monitors.id, ids[domains[1]]));
    change(both(noTls, finding('dane-tlsa', 'no-server-matches', 'high')), [domains[1]]);
    await scanOf(1);
    expect(subjectsTo(space).at(-1)).toMatch(/^12 domains/);
    expect(mailsTo(space).at(-1).text).toContain('High: The fault no-server-matches (d001.example)');
  });
});
