// Many monitors whose scans are copies of one report, for tests of what follows a scan.
import { sql } from 'drizzle-orm';
import { expect, vi } from 'vitest';
import { DOMAIN } from './lab.ts';

/** `report` is of the lab's domain. `edits` holds, by domain, a function that changes its next reports. */
export function stubScans(app, db, report) {
  const checks = report.checks.map(({ id, area, category, state }) => ({ id, area, category, state }));
  const issues = report.issues.filter(({ type }) => type !== 'info');
  const text = JSON.stringify({ ...report, id: undefined, checks, issues });
  const edits = new Map();
  const scan = vi.spyOn(app.scanThread, 'scan').mockImplementation(async (domain) => {
    const copy = { ...JSON.parse(text.replaceAll(DOMAIN, domain)), scanDate: new Date().toISOString() };
    edits.get(domain)?.(copy);
    return copy;
  });
  const waiting = async () => {
    const result = await db.execute(sql`select from pgboss.job where state < 'completed'
      and (name in ('monitor', 'webhook') or data->>'kind' = 'alert' or (name = 'held-alerts' and start_after <= now()))`);
    return (result.rows ?? result).length;
  };
  /** Until no scan or delivery is left. */
  const settled = () => expect.poll(waiting, { timeout: 400_000, interval: 150 }).toBe(0);
  return {
    edits,
    scan,
    settled,
    /** Gives each monitor's id, by domain, once it has its baseline. */
    async monitor(space, domains) {
      const wanted = domains.map((domain) => ({ domain, frequency: 'daily', dkimSelectors: [], hosts: [] }));
      const { added } = await app.monitors.add(space, wanted);
      await settled();
      return Object.fromEntries(added.map(({ domain, id }) => [domain, id]));
    },
    /** As when the monitor's time of day comes. */
    scanNow: (id) => app.monitorScans.queue({ id }).then(settled),
    endHolds: () => db.execute(sql`update pgboss.job set start_after = now() where name = 'held-alerts'`),
  };
}

export const finding = (check, outcome, severity, name) => (report) =>
  report.issues.push({
    check,
    outcome,
    severity,
    type: 'warning',
    title: `The fault ${outcome}`,
    names: [name ?? report.domain],
  });

/** To a host that has the domain's own name in it, as at Microsoft 365. */
export const newMx = (report) => {
  const value = `0 ${report.domain.replaceAll('.', '-')}.mail.provider.example.`;
  report.records.MX = [{ host: report.domain, type: 'MX', value }];
};

export const both =
  (...edits) =>
  (report) => {
    for (const edit of edits) edit(report);
  };
