CREATE TABLE "rate_limits" (
	"key" text PRIMARY KEY NOT NULL,
	"points" integer NOT NULL,
	"expire" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "scans" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"domain" text NOT NULL,
	"is_public" boolean NOT NULL,
	"visitor_hash" text,
	"scan_date" timestamp with time zone NOT NULL,
	"security_score" integer NOT NULL,
	"is_provisional" boolean NOT NULL,
	"critical_issues" integer NOT NULL,
	"warnings" integer NOT NULL,
	"passed" integer NOT NULL,
	"report" jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "scans_public_has_no_visitor" CHECK (not "scans"."is_public" or "scans"."visitor_hash" is null)
);
--> statement-breakpoint
CREATE INDEX "scans_latest_public" ON "scans" USING btree ("domain","scan_date") WHERE "scans"."is_public";