import { afterAll, expect } from 'vitest';
import { DATABASES } from './database.ts';
import { LIGHT_SCANS, openSite } from './site.ts';

/** One site for a file's tests, on which each client has its own address. The file fails if it logs an error. */
export async function sharedSite(settings = {}, createDatabase = DATABASES.PGlite) {
  // The site's process keeps a PGlite of its own.
  const database = createDatabase === DATABASES.PGlite ? undefined : await createDatabase();
  const site = await openSite({ ...database?.settings, ...LIGHT_SCANS, TRUSTED_PROXIES: '1', ...settings });
  afterAll(async () => {
    const output = await site.stop();
    await database?.remove();
    expect(output).not.toMatch(/"level":[56]0|\[ERROR\]/);
  });
  return site;
}
