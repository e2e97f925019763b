'use client';
import type { ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { spareCopies, type Duplicates } from '@/lib/studio';
import { counted } from '@/lib/ordinal/wording';
import { removeSelected } from './actions';
import { showFilter } from './selection';

/** Conflicts are always pointed out. Plain copies are harmless, so they are mentioned only under their own filter. */
export function DuplicatesNotice(props: { duplicates: readonly Duplicates[]; shown: boolean }): ReactElement | null {
  const { duplicates, shown } = props;
  const conflicts = duplicates.filter(({ conflict }) => conflict).length;
  if (conflicts === 0 && !shown) return null;
  const spare = shown ? spareCopies(duplicates) : [];
  const action = !shown ? (
    <Button size="small" onPress={() => showFilter('duplicates')}>
      Show them
    </Button>
  ) : (
    spare.length > 0 && (
      <Button size="small" onPress={() => removeSelected(spare.map(({ id }) => id))}>
        Remove {counted(spare.length, 'spare copy', 'spare copies')}
      </Button>
    )
  );
  return conflicts > 0 ? (
    <Notice
      tone="warning"
      title={`${counted(conflicts, 'picture has', 'pictures have')} conflicting labels`}
      action={action}
    >
      The same file is here under different levels. Keep the right one, and remove or relabel the others.
    </Notice>
  ) : (
    <Notice action={action}>Copies do not inflate the figures, but they count more than once in training.</Notice>
  );
}
