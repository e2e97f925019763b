'use client';
import { useState, type ReactElement } from 'react';
import { backUp } from '@/app/_state/backup';
import { useSession } from '@/app/_state/studio';
import { itemsOf } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { useLoaded } from '@/lib/ui/use-loaded';

/** Every browser on an iPhone is WebKit too. It spares a site on the home screen, and one that it has promised to keep. */
async function forgetsSites(): Promise<boolean> {
  if (!navigator.vendor.startsWith('Apple') || matchMedia('(display-mode: standalone)').matches) return false;
  return !(await navigator.storage?.persisted?.());
}

export function SafariNotice(): ReactElement | null {
  const forgets = useLoaded(forgetsSites).value;
  const atStake = useSession((state) => state.durable && itemsOf(state).length > 0);
  const [closed, setClosed] = useState(false);
  if (!forgets || !atStake || closed) return null;
  const actions = (
    <>
      <Button size="small" onPress={backUp}>
        Back up to a file
      </Button>
      <Button size="small" variant="quiet" onPress={() => setClosed(true)}>
        Not now
      </Button>
    </>
  );
  return (
    <Notice title="This browser deletes your projects after seven days without a visit" action={actions}>
      Safari does so with every site’s storage, and a private window keeps nothing once it closes. A backup holds your
      pictures, labels and models.
    </Notice>
  );
}
