/**
 * Keeps one whole version of a site in the cache, for the app and for published sites alike. A newer version waits
 * until no tab of the older one is open, so a tab never meets files of two versions.
 */
import { Serwist, type PrecacheEntry } from 'serwist';

interface WorkerEvent {
  type: string;
  waitUntil(work: Promise<unknown>): void;
}

/** The parts of a service worker's scope that are used here. The DOM's types and the worker's cannot be mixed. */
declare const self: {
  /** Set by sw.js, which then imports this script. */
  FILES: (PrecacheEntry & { later?: boolean })[];
  registration: { scope: string; active: unknown };
  clients: { matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: MessageEvent & WorkerEvent) => void): void;
};

function cacheOf(precacheEntries: PrecacheEntry[]): Serwist {
  return new Serwist({
    precacheEntries,
    clientsClaim: true,
    precacheOptions: {
      // A static host ignores the query too.
      ignoreURLParametersMatching: [/.*/],
      urlManipulation: ({ url }) => [new URL(`${url.pathname}/index.html`, url)],
      // Revalidating spares a second download of the models that the page has just fetched.
      fetchOptions: { cache: 'no-cache' },
      concurrency: 4,
    },
  });
}

const whole = cacheOf(self.FILES);
const frontPage = cacheOf(self.FILES.filter(({ later }) => !later));

async function openTabs(): Promise<string[]> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  return tabs.map(({ url }) => url.replace(/[?#].*/, '')).filter((url) => url.startsWith(self.registration.scope));
}

/** Fetches what the cache lacks. Serwist does that only for an event of the type `install`. */
function fill(cache: Serwist, event: WorkerEvent): Promise<unknown> {
  const install: WorkerEvent = { type: 'install', waitUntil: (work) => event.waitUntil(work) };
  return cache.handleInstall(install as Parameters<Serwist['handleInstall']>[0]);
}

async function install(event: WorkerEvent): Promise<unknown> {
  const atFrontPage = (await openTabs()).every((url) => url === self.registration.scope);
  return fill(atFrontPage && !self.registration.active ? frontPage : whole, event);
}

async function takeOverIfAlone(reply: MessagePort): Promise<void> {
  const alone = (await openTabs()).length <= 1;
  reply.postMessage(alone);
  if (alone) await self.skipWaiting();
}

self.addEventListener('install', (event) => event.waitUntil(install(event)));
self.addEventListener('activate', whole.handleActivate);
self.addEventListener('fetch', whole.handleFetch);
self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(takeOverIfAlone(event.ports[0]));
  if (event.data === 'fill') event.waitUntil(fill(whole, event).then(() => event.ports[0].postMessage(true)));
});
