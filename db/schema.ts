import { sql } from 'drizzle-orm';
import { boolean, check, index, integer, jsonb, pgTable, text, timestamp, uuid } from 'drizzle-orm/pg-core';
import type { SuccessReport } from '../scanner/report/schema.ts';

export const scans = pgTable(
  'scans',
  {
    id: uuid('id').primaryKey().defaultRandom(),
    domain: text('domain').notNull(),
    isPublic: boolean('is_public').notNull(),
    /** For a private scan: the hash of the cookie of the browser that ran it. */
    visitorHash: text('visitor_hash'),
    scanDate: timestamp('scan_date', { withTimezone: true }).notNull(),
    // Copied out of the report, so that lists need not read it.
    securityScore: integer('security_score').notNull(),
    isProvisional: boolean('is_provisional').notNull(),
    criticalIssues: integer('critical_issues').notNull(),
    warnings: integer('warnings').notNull(),
    passed: integer('passed').notNull(),
    report: jsonb('report').$type<SuccessReport>().notNull(),
    createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
  },
  (table) => [
    index('scans_latest_public').on(table.domain, table.scanDate).where(sql`${table.isPublic}`),
    check('scans_public_has_no_visitor', sql`not ${table.isPublic} or ${table.visitorHash} is null`),
  ],
);

/** In the shape that rate-limiter-flexible expects. */
export const rateLimits = pgTable('rate_limits', {
  key: text('key').primaryKey(),
  points: integer('points').notNull(),
  expire: timestamp('expire', { withTimezone: true }),
});
