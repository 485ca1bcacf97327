import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const STAMP = join(ROOT, 'dist', 'sources.sha256');
const SOURCES = ['{src,scanner,db,public}/**', 'astro.config.ts', 'package.json', 'package-lock.json', 'tsconfig.json'];

function hashOfSources(): string {
  const hash = createHash('sha256');
  for (const file of globSync(SOURCES, { cwd: ROOT, exclude: ['**/*.test.ts'] }).sort()) {
    if (statSync(join(ROOT, file)).isFile()) hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}

/** Builds the site into dist/, unless what is there was built from these very sources. */
export function buildSite(): void {
  const hash = hashOfSources();
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hash) return;

  console.error('Building the site');
  rmSync(STAMP, { force: true });
  // A test runner sets variables that Vite would bake in, such as DEV.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(DEV|PROD|MODE|SSR|VITEST.*)$/.test(name)),
  );
  const build = spawnSync(process.execPath, [join(ROOT, 'scripts/launch.mjs'), 'astro', 'build'], {
    cwd: ROOT,
    env: { ...env, NODE_ENV: 'production' },
    encoding: 'utf8',
  });
  if (build.status !== 0) throw new Error(`The build failed:\n${build.stdout}${build.stderr}`);
  writeFileSync(STAMP, hash);
}

if (import.meta.main) buildSite();
