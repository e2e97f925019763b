'use client';
import { useMemo, type ReactElement } from 'react';
import { Notice } from '@/app/_ui/notice';
import type { Level } from '@/lib/ordinal';
import { PictureCards } from './picture-cards';
import { worstFirst, type Scored } from './scored';

export function Mistakes({ scored, levels }: { scored: readonly Scored[]; levels: readonly Level[] }): ReactElement {
  const worst = useMemo(() => worstFirst(scored), [scored]);
  if (worst.length === 0) return <Notice tone="success">The model agreed with every label.</Notice>;
  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        The largest misses first. These are often wrong labels: correct them here, then train again.
      </p>
      <PictureCards label="Worst errors" scored={worst} levels={levels} />
    </div>
  );
}
