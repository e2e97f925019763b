'use client';
import type { ReactElement } from 'react';
import { stopAdapting } from '@/app/_state/adapting';
import { attempt } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { adaptedBy } from '@/lib/studio';

/** Stands above the settings, few of which bear on a run that adapts. */
export function AdaptingNotice(): ReactElement | null {
  const name = useProject(({ project }) => adaptedBy(project)?.name);
  if (name === undefined) return null;
  const action = (
    <Button size="small" onPress={() => void attempt(stopAdapting)}>
      Stop adapting
    </Button>
  );
  return (
    <Notice title={`This project adapts ${name}`} action={action}>
      That model keeps its own goal and network, so the settings for those have no effect.
    </Notice>
  );
}
