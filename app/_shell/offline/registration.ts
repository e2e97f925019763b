/** The page's side of the service worker. */

/** Undefined where there can be none: on plain HTTP, in a sandboxed frame, or with storage blocked. */
export async function register(url: string): Promise<ServiceWorkerRegistration | undefined> {
  try {
    return await navigator.serviceWorker.register(url, { updateViaCache: 'none' });
  } catch {
    return undefined;
  }
}

/** Resolves once the worker is active, or has failed. */
export function settled(worker: ServiceWorker): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (worker.state === 'activated' || worker.state === 'redundant') resolve();
    };
    worker.addEventListener('statechange', check);
    check();
  });
}

function ask(worker: ServiceWorker, request: 'take-over' | 'fill'): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data as boolean)));
}

/** How much works without a connection. */
export type Saved = 'nothing' | 'front-page' | 'all';

/** Has the whole site cached, and tells how far that has come. What a lost connection leaves, the next visit takes up. */
export async function saveForOffline(onSaved: (saved: Saved) => void): Promise<void> {
  onSaved('nothing');
  const { active } = await navigator.serviceWorker.ready;
  if (!active) return;
  await settled(active);
  onSaved('front-page');
  await ask(active, 'fill');
  onSaved('all');
}

/** Calls back when a newer version is cached and waiting. */
export function watchForUpdate(registration: ServiceWorkerRegistration, onReady: () => void): void {
  const check = (): void => {
    if (registration.waiting && registration.active) onReady();
  };
  const follow = (): void => registration.installing?.addEventListener('statechange', check);
  registration.addEventListener('updatefound', follow);
  follow();
  check();
}

/** Switches to the waiting version and reloads. False, with nothing changed, while another tab uses the older one. */
export async function applyUpdate({ waiting }: ServiceWorkerRegistration): Promise<boolean> {
  if (waiting) {
    if (!(await ask(waiting, 'take-over'))) return false;
    await settled(waiting);
  }
  location.reload();
  return true;
}

/** The address may serve something else by now, as ports on localhost do. The cache must not hide that for ever. */
export async function retireIfGone(registration: ServiceWorkerRegistration): Promise<void> {
  if (!registration.active) return;
  const response = await fetch(registration.active.scriptURL, { method: 'HEAD', cache: 'no-store' }).catch(
    () => undefined,
  );
  // Many hosts answer a path that they lack with their index page.
  const isPage = response?.ok && response.headers.get('content-type')?.includes('html');
  if (isPage || [404, 410].includes(response?.status ?? 0)) await registration.unregister();
}
