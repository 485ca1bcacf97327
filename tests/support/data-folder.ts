import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder for the run's PGlite databases. Some are still open when their process is ended, and cannot remove themselves. */
export function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'zoneward-tests-'));
  process.env.TEST_DATA_FOLDER = folder;
  return () => {
    // Sites that are still ending change their files, which can stop a removal halfway.
    while (existsSync(folder)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
