'use client';
import { useEffect, useState, type ReactElement } from 'react';
import { PlainButton } from '@/lib/ui/plain-button';
import { applyUpdate, register, retireIfGone, saveForOffline, watchForUpdate, type Saved } from './registration';

/** Registers the service worker at `url`, and offers each newer version. It never reloads the page unasked. */
export function UpdateNotice({ url, onSaved }: { url: string; onSaved?: (saved: Saved) => void }): ReactElement | null {
  const [update, setUpdate] = useState<{ registration: ServiceWorkerRegistration; blocked?: boolean }>();

  useEffect(() => {
    void register(url).then((registration) => {
      if (!registration) return;
      watchForUpdate(registration, () => setUpdate({ registration }));
      if (onSaved) void saveForOffline(onSaved);
      return retireIfGone(registration);
    });
  }, [url, onSaved]);

  if (!update) return null;
  const { registration, blocked } = update;
  return (
    <aside
      aria-label="Update"
      className="card fixed right-3 bottom-3 z-40 ml-3 flex max-w-md animate-appear flex-wrap items-center gap-2 p-3 pl-4 shadow-float"
    >
      <p role="alert" className="mr-2 text-sm font-medium">
        {blocked ? 'Close this site’s other tabs first, so that they keep working.' : 'A newer version is ready.'}
      </p>
      <PlainButton
        size="small"
        variant="primary"
        onClick={async () => setUpdate({ registration, blocked: !(await applyUpdate(registration)) })}
      >
        Reload
      </PlainButton>
      <PlainButton size="small" variant="quiet" onClick={() => setUpdate(undefined)}>
        Later
      </PlainButton>
    </aside>
  );
}
