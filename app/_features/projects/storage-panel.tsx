'use client';
import { useCallback, useState, type ReactElement } from 'react';
import { attempt, models, session, useRun, useSession } from '@/app/_state/studio';
import { counted } from '@/lib/ordinal/wording';
import { clearCaches, itemsOf } from '@/lib/studio';
import { size } from '@/lib/ui/amounts';
import { Button } from '@/lib/ui/button';
import { useLoaded } from '@/lib/ui/use-loaded';

/** How much this site stores, whether the browser has promised to keep it, and how to store less. */
export function StoragePanel(): ReactElement | null {
  const { project, durable } = useSession((state) => state);
  const removed = useSession((state) => state.items.length - itemsOf(state).length);
  const idle = useRun(({ status }) => status === 'idle');
  const [action, setAction] = useState<Promise<void>>();
  const { value } = useLoaded(
    useCallback(async () => {
      await action;
      // eslint-disable-next-line tscompat/tscompat -- It is called only where it exists, which is from Safari 17.
      return { ...(await navigator.storage?.estimate?.()), kept: await navigator.storage?.persisted?.() };
    }, [action]),
  );
  if (!durable) return null;

  async function free(): Promise<void> {
    await clearCaches(project.id);
    await session.purge();
    session.dismissStorageNotice();
    await models.retryStoring();
  }

  return (
    <section aria-label="Storage" className="flex flex-col gap-2 rounded-xl bg-sunken p-3.5 text-sm">
      <p className="font-semibold">
        {value?.quota ? `${size(value.usage ?? 0)} used, of ${size(value.quota)} that the browser allows` : 'Storage'}
      </p>
      <p>
        {value?.kept
          ? 'The browser keeps your projects until you clear this site’s data.'
          : 'The browser has not promised to keep your projects when the disk runs low. Keep a backup.'}
      </p>
      <div className="flex flex-wrap gap-2">
        {value?.kept === false && (
          <Button size="small" onPress={() => setAction(attempt(() => navigator.storage?.persist?.()))}>
            Ask it to keep them
          </Button>
        )}
        <Button size="small" isDisabled={!idle} onPress={() => setAction(attempt(free))}>
          Free up storage
        </Button>
      </div>
      <p className="text-xs text-muted">
        Freeing up storage deletes this project’s cached features
        {removed > 0 && `, and ${counted(removed, 'removed picture')} that undo could still bring back`}.
      </p>
    </section>
  );
}
