/**
 * Keeps one whole version of a site in the cache, for the app and for published sites alike. A newer version waits
 * until no tab of the older one is open, so a tab never meets files of two versions.
 */
import { Serwist, type PrecacheEntry } from 'serwist';

/** The parts of a service worker's scope that are used here. The DOM's types and the worker's cannot be mixed. */
declare const self: {
  /** Set by sw.js, which then imports this script. */
  FILES: PrecacheEntry[];
  registration: { scope: string };
  clients: { matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: 'message',
    listener: (event: MessageEvent & { waitUntil(work: Promise<void>): void }) => void,
  ): void;
};

new Serwist({
  precacheEntries: self.FILES,
  clientsClaim: true,
  precacheOptions: {
    // A static host ignores the query too.
    ignoreURLParametersMatching: [/.*/],
    urlManipulation: ({ url }) => [new URL(`${url.pathname}/index.html`, url)],
    // Revalidating spares a second download of the models that the page has just fetched.
    fetchOptions: { cache: 'no-cache' },
    concurrency: 4,
  },
}).addEventListeners();

async function takeOverIfAlone(reply: MessagePort): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1;
  reply.postMessage(alone);
  if (alone) await self.skipWaiting();
}

self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(takeOverIfAlone(event.ports[0]));
});
