import type { App } from './app.ts';

// The built site has its own copy of every module, and `astro dev` reloads them, so the app lives on the global.
const holder = globalThis as { zonewardApp?: Promise<App> };

export function currentApp(create?: () => Promise<App>): Promise<App> {
  holder.zonewardApp ??= create?.();
  if (!holder.zonewardApp) throw new Error('The site was started without its services. Start it with "npm start".');
  return holder.zonewardApp;
}
