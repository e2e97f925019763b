'use client';
import type { ReactElement } from 'react';
import { confirmOrder } from '@/app/_state/actions';
import { openScaleEditor } from '@/app/_state/dialogs';
import { useProject } from '@/app/_state/studio';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';

const SHOWN = 20;

export function OrderNotice(): ReactElement | null {
  const { levels, orderGuessed } = useProject();
  if (!orderGuessed || levels.length < 2) return null;
  const labels = levels.slice(0, SHOWN).map(({ label }) => label);
  return (
    <Notice
      tone="warning"
      title="Is this the right order? It is only a guess"
      action={
        <>
          <Button size="small" onPress={openScaleEditor}>
            Change the order
          </Button>
          <Button size="small" onPress={confirmOrder}>
            The order is right
          </Button>
        </>
      }
    >
      {labels.join(' → ')}
      {levels.length > SHOWN && ' → …'}
    </Notice>
  );
}
