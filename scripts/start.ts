// Runs a command that serves the site, from a checkout in which it may not be built yet.
import { buildSite } from './build-site.ts';

buildSite();
await import('../src/cli/main.ts');
