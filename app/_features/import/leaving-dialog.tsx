'use client';
import type { ReactElement } from 'react';
import { ImportProgress } from '@/app/_components/import-status';
import { stopImports, useImport } from '@/app/_state/imports';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';

export function LeavingDialog(): ReactElement | null {
  const leaving = useImport((state) => state.leaving);
  if (!leaving) return null;
  const stay = (): void => leaving.finish();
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
