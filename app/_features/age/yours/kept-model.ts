/** The adapted age model. It stays in this browser until its owner deletes it. */
import { useEffect } from 'react';
import { create } from 'zustand';

const CACHE = 'rung-yours';
const KEY = 'my-age-model.rung';

interface Yours {
  model?: Blob;
  /** Whether the browser has stored the model. */
  isKept?: boolean;
  /** Photos were added, or ages typed, that no model in use has learned from. */
  hasDraft?: boolean;
}

export const useYours = create<Yours>(() => ({}));

function warnOfLoss(event: BeforeUnloadEvent): void {
  const { model, isKept, hasDraft } = useYours.getState();
  if (hasDraft || (model && !isKept)) event.preventDefault();
}

/** The same address from every page. */
function keyOf(): string {
  return new URL(`/${KEY}`, location.href).href;
}

/** Storage may be full, or forbidden. Leaving the page then asks first. */
export async function keepYours(model: Blob): Promise<void> {
  useYours.setState({ model, isKept: undefined, hasDraft: false });
  try {
    await (await caches.open(CACHE)).put(keyOf(), new Response(model));
    useYours.setState({ isKept: true });
  } catch {
    useYours.setState({ isKept: false });
  }
}

export async function deleteYours(): Promise<void> {
  useYours.setState({ model: undefined, isKept: undefined });
  await globalThis.caches?.delete(CACHE);
}

async function readKept(): Promise<void> {
  const model = await (await caches.match(keyOf(), { cacheName: CACHE }))?.blob();
  if (model && !useYours.getState().model) useYours.setState({ model, isKept: true });
}

/** The warning stays when the visitor goes on to the site's other pages, as their photos do. */
export function useKeptModel(): Yours {
  useEffect(() => {
    addEventListener('beforeunload', warnOfLoss);
    readKept().catch(() => undefined);
  }, []);
  return useYours();
}
