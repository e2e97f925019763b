'use client';
import { useEffect, useState, type ReactElement } from 'react';
import { Button } from '@/app/_ui/button';
import { applyUpdate, register, retireIfGone, watchForUpdate } from './registration';

/** Registers the service worker at `url`, and offers each newer version. It never reloads the page unasked. */
export function UpdateNotice({ url }: { url: string }): ReactElement | null {
  const [update, setUpdate] = useState<{ registration: ServiceWorkerRegistration; blocked?: boolean }>();

  useEffect(() => {
    void register(url).then((registration) => {
      if (!registration) return;
      watchForUpdate(registration, () => setUpdate({ registration }));
      return retireIfGone(registration);
    });
  }, [url]);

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
      <Button
        size="small"
        variant="primary"
        onPress={async () => setUpdate({ registration, blocked: !(await applyUpdate(registration)) })}
      >
        Reload
      </Button>
      <Button size="small" variant="quiet" onPress={() => setUpdate(undefined)}>
        Later
      </Button>
    </aside>
  );
}
