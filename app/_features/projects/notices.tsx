'use client';
import type { ReactElement } from 'react';
import { backUp } from '@/app/_state/backup';
import { session, useSession } from '@/app/_state/studio';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';

const BACKUP_BUTTON = (
  <Button size="small" onPress={backUp}>
    Back up to a file
  </Button>
);

export function MemoryNotice(): ReactElement | null {
  if (useSession(({ durable }) => durable)) return null;
  return (
    <Notice tone="warning" title="This browser’s storage is unavailable" action={BACKUP_BUTTON}>
      It may be a private window, or site data may be blocked. Projects saved earlier are untouched. You can work as
      usual, but what you do now is lost when this tab closes, unless you back it up.
    </Notice>
  );
}

/** It stands above every view, and shows through any dialog, since the cause may lie anywhere. */
export function FailureNotice(): ReactElement | null {
  const notice = useSession((state) => state.notice);
  if (!notice) return null;
  return (
    <div data-react-aria-top-layer className="relative z-60 mx-auto w-full max-w-3xl shrink-0 p-2">
      <Notice
        tone="error"
        className="animate-appear border border-danger/40 shadow-float"
        action={
          <>
            {notice.storage && BACKUP_BUTTON}
            <Button size="small" variant="quiet" onPress={() => session.state.setState({ notice: undefined })}>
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
