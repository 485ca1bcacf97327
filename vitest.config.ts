import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { NODE_FLAGS } from './tests/support/node-flags.ts';
import { SlowestFirst } from './tests/support/slowest-first.ts';

const common = {
  // These only stop a hung test. No test asserts on elapsed time.
  testTimeout: 180_000,
  hookTimeout: 180_000,
  // Node runs the sources itself, as it does in production, and a worker loads them once for all its files.
  experimental: { viteModuleRunner: false, nodeLoader: false },
  isolate: false,
  execArgv: NODE_FLAGS,
};
const againstBuiltSite = { ...common, globalSetup: ['tests/support/global-setup.ts'] };

export default defineConfig({
  test: {
    // Many tests wait on timers for much of their time.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: SlowestFirst },
    globalSetup: ['tests/support/data-folder.ts', 'tests/support/bundle-setup.ts'],
    projects: [
      {
        test: { ...common, name: 'unit', include: ['{scanner,db,src,scripts,tests/guides,tests/scans}/**/*.test.ts'] },
      },
      { test: { ...againstBuiltSite, name: 'http', include: ['tests/http/**/*.test.ts'] } },
      { test: { ...againstBuiltSite, name: 'browser', include: ['tests/browser/**/*.test.ts'] } },
      { test: { testTimeout: 600_000, hookTimeout: 900_000, name: 'package', include: ['tests/package/*.test.ts'] } },
      { test: { ...againstBuiltSite, name: 'ground', include: ['tests/ground/**/*.test.ts'] } },
    ],
  },
});
