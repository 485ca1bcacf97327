import { and, desc, eq, or, type SQL } from 'drizzle-orm';
import type { StoredReport, SuccessReport } from '../scanner/report/schema.ts';
import type { Db } from './database.ts';
import { scans } from './schema.ts';

/** Who may see a scan. */
export type Audience = { isPublic: true } | { isPublic: false; visitorHash: string };

export async function saveScan(db: Db, report: SuccessReport, audience: Audience): Promise<StoredReport> {
  const id = crypto.randomUUID();
  const { criticalIssues, warnings, passed } = report.summary;
  await db.insert(scans).values({
    id,
    ...audience,
    domain: report.domain,
    scanDate: new Date(report.scanDate),
    securityScore: report.securityScore,
    isProvisional: report.grade.provisional,
    criticalIssues,
    warnings,
    passed,
    report,
  });
  return { id, isPublic: audience.isPublic, ...report };
}

async function newestWhere(db: Db, condition: SQL | undefined): Promise<StoredReport | undefined> {
  const [row] = await db
    .select({ id: scans.id, isPublic: scans.isPublic, report: scans.report })
    .from(scans)
    .where(condition)
    .orderBy(desc(scans.scanDate))
    .limit(1);
  return row && { id: row.id, isPublic: row.isPublic, ...row.report };
}

const isPublic = eq(scans.isPublic, true);

export const latestPublicScan = (db: Db, domain: string): Promise<StoredReport | undefined> =>
  newestWhere(db, and(eq(scans.domain, domain), isPublic));

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Someone else's private scan is not told apart from one that does not exist. */
export async function scanById(db: Db, id: string, visitorHash: string | undefined): Promise<StoredReport | undefined> {
  if (!UUID.test(id)) return undefined;
  return newestWhere(
    db,
    and(eq(scans.id, id), or(isPublic, visitorHash ? eq(scans.visitorHash, visitorHash) : undefined)),
  );
}
