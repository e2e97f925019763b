'use client';
import type { ReactElement } from 'react';
import { backUp } from '@/app/_features/projects/backup';
import { dismissNotice, useNotice } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';

const BACKUP_BUTTON = (
  <Button size="small" onPress={backUp}>
    Back up to a file
  </Button>
);

export function MemoryNotice(): ReactElement | null {
  if (useProject(({ durable }) => durable)) return null;
  return (
    <Notice tone="warning" title="This browser’s storage is unavailable" action={BACKUP_BUTTON}>
      It may be a private window, or site data may be blocked. Projects saved earlier are untouched. You can work as
      usual, but what you do now is lost when this tab closes, unless you back it up.
    </Notice>
  );
}

/** It stays in view, and above any dialog, since the cause may lie anywhere. It leaves the project's menu free. */
export function FloatingNotice(): ReactElement | null {
  const notice = useNotice((state) => state.notice);
  if (!notice) return null;
  return (
    <div data-react-aria-top-layer className="fixed inset-x-3 top-16 z-60 mx-auto max-w-xl">
      <Notice
        tone="error"
        className="animate-appear border border-danger/40 shadow-float"
        action={
          <>
            {notice.storage && BACKUP_BUTTON}
            <Button size="small" variant="quiet" onPress={dismissNotice}>
              Close this message
            </Button>
          </>
        }
      >
        {notice.message}
      </Notice>
    </div>
  );
}
