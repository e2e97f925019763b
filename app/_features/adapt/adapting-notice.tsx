'use client';
import type { ReactElement } from 'react';
import { session, useProject } from '@/app/_state/studio';
import { adaptedBy, stopAdapting } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';

/** Stands above the settings, few of which bear on a run that adapts. */
export function AdaptingNotice({ onStopped }: { onStopped?: () => void }): ReactElement | null {
  const name = adaptedBy(useProject())?.name;
  if (name === undefined) return null;
  const action = (
    <Button size="small" onPress={() => session.edit('going back to your own scale', stopAdapting) && onStopped?.()}>
      Stop adapting
    </Button>
  );
  return (
    <Notice title={`This project adapts ${name}`} action={action}>
      That model keeps its own goal and network, so the settings for those have no effect.
    </Notice>
  );
}
