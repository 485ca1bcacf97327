import { hash } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import postgres from 'postgres';
import { MIGRATIONS, NO_DEADLINES } from '#db/database.ts';

const ROOT = join(import.meta.dirname, '../..');
const { TEST_DATABASE_URL, TEST_PGBOUNCER_URL, TEST_DATA_FOLDER } = process.env;
/** Each start would otherwise fill 128 MB with zeros. */
const SETTINGS = 'shared_buffers = 16MB\n';

// Most tests over HTTP open no database themselves, and the drivers take a second to load.
const openPglite = async (...rest) => (await import('#db/drivers/pglite.ts')).openPglite(...rest);
const openPostgres = async (...rest) => (await import('#db/drivers/postgres.ts')).openPostgres(...rest);

/** Making a cluster and its tables takes seconds, so tests copy a DATA_DIR that is kept for as long as it is true. */
export async function template(isBlank = false) {
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const tables = isBlank ? [] : [dependencies['pg-boss'], readMigrationFiles(MIGRATIONS)];
  const key = hash('sha256', JSON.stringify([dependencies['@electric-sql/pglite'], SETTINGS, tables])).slice(0, 16);
  const path = join(ROOT, '.cache', `pglite-${key}`);
  if (existsSync(path)) return path;
  const draft = `${path}.${crypto.randomUUID()}`;
  if (!isBlank) cpSync(await template(true), draft, { recursive: true });
  const { PgBoss } = await import('pg-boss');
  const { jobStore, close } = await openPglite(draft, { migrate: !isBlank, deadlines: NO_DEADLINES });
  if (!isBlank) await (await new PgBoss({ ...jobStore, supervise: false, schedule: false }).start()).stop();
  await close();
  if (isBlank) appendFileSync(join(draft, 'postgres/postgresql.conf'), SETTINGS);
  // The databases template1 and template0 are most of the files, and PGlite never opens them.
  for (const oid of ['1', '4']) rmSync(join(draft, 'postgres/base', oid), { recursive: true, force: true });
  try {
    renameSync(draft, path);
  } catch {
    // Another worker was quicker.
    rmSync(draft, { recursive: true });
  }
  return path;
}

async function emptyPglite({ isBlank = false } = {}) {
  const DATA_DIR = mkdtempSync(join(TEST_DATA_FOLDER ?? tmpdir(), 'zoneward-'));
  cpSync(await template(isBlank), DATA_DIR, { recursive: true });
  return { settings: { DATA_DIR }, remove: async () => rmSync(DATA_DIR, { recursive: true, force: true }) };
}

async function emptyPostgres() {
  const name = `zoneward_test_${crypto.randomUUID().replaceAll('-', '')}`;
  const admin = postgres(TEST_DATABASE_URL, { max: 1 });
  await admin`create database ${admin(name)}`;
  return {
    settings: { DATABASE_URL: Object.assign(new URL(TEST_DATABASE_URL), { pathname: name }).href },
    async remove() {
      await admin`drop database ${admin(name)} with (force)`;
      await admin.end();
    },
  };
}

/**
 * Each makes an empty database, which may already have its tables unless `{ isBlank: true }` is given.
 * PostgreSQL joins in when TEST_DATABASE_URL names a server to make them on.
 */
export const DATABASES = { PGlite: emptyPglite, ...(TEST_DATABASE_URL && { PostgreSQL: emptyPostgres }) };

/** The same server through PgBouncer in transaction mode, where TEST_PGBOUNCER_URL names one. */
export const behindPgBouncer =
  TEST_PGBOUNCER_URL &&
  (async () => {
    const { settings, remove } = await emptyPostgres();
    const { pathname } = new URL(settings.DATABASE_URL);
    return { settings: { DATABASE_URL: Object.assign(new URL(TEST_PGBOUNCER_URL), { pathname }).href }, remove };
  });

async function openNew(create, options = {}) {
  const { settings, remove } = await create({ isBlank: options.migrate === false });
  const opened = await (settings.DATABASE_URL
    ? openPostgres(settings.DATABASE_URL, options)
    : openPglite(settings.DATA_DIR, options));
  return { ...opened, close: () => opened.close().then(remove) };
}

/** PGlite databases that tests have closed. Starting one costs far more than emptying one. */
const idle = [];

const EMPTY_TABLES = sql`do $$ begin execute (
  select 'truncate ' || string_agg(format('%I.%I', schemaname, tablename), ', ') || ' restart identity'
  from pg_tables where schemaname in ('public', 'pgboss') and (schemaname, tablename) <> ('pgboss', 'version')
); end $$`;

async function borrowPglite() {
  const used = idle.pop();
  await used?.db.execute(EMPTY_TABLES);
  const database = used ?? (await openNew(emptyPglite));
  let isLent = true;
  async function close() {
    if (isLent) idle.push(database);
    isLent = false;
  }
  return { ...database, close };
}

/** An empty database, open in this process. Without `options`, PGlite's may be used again, so leave its schema alone. */
export const openEmpty = (create = DATABASES.PGlite, options = undefined) =>
  TEST_DATA_FOLDER && create === emptyPglite && !options ? borrowPglite() : openNew(create, options);
