'use client';
import type { ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { ImportProgress } from './import-status';
import { useLeaving } from './leaving';
import { stopImports } from './tasks';

export function LeavingDialog(): ReactElement | null {
  const { stay } = useLeaving();
  if (!stay) return null;
  return (
    <Dialog
      title="Pictures are still being added"
      onClose={stay}
      actions={
        <>
          <Button onPress={stopImports}>Stop adding and go on</Button>
          <Button variant="primary" onPress={stay}>
            Stay here
          </Button>
        </>
      }
    >
      <p className="text-sm">The other project opens as soon as they are all in this one.</p>
      <ImportProgress />
    </Dialog>
  );
}
