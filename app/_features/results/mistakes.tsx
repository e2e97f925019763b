'use client';
import { useMemo, useState, type ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';
import { worstFirst } from '@/lib/ordinal/basics';
import { counted, grouped } from '@/lib/ordinal/wording';
import type { ScoredItem } from '@/lib/studio';
import { Checkbox } from '@/lib/ui/checkbox';
import { Notice } from '@/lib/ui/notice';
import { PictureCards } from './picture-cards';

interface MistakesProps {
  /** The pictures behind the figures. */
  scored: readonly ScoredItem[];
  /** Training pictures that do not count in the figures, each scored by a quick model that was fitted without it. */
  others: readonly ScoredItem[];
  scale: Scale;
}

export function Mistakes({ scored, others, scale }: MistakesProps): ReactElement {
  const [wider, setWider] = useState(false);
  const pool = useMemo(() => (wider ? [...scored, ...others] : scored), [wider, scored, others]);
  const worst = useMemo(() => worstFirst(pool), [pool]);
  return (
    <div className="flex flex-col gap-3">
      {worst.length === 0 ? (
        <Notice tone="success">The model agreed with the label of all {counted(pool.length, 'picture')}.</Notice>
      ) : (
        <p className="text-sm text-muted">
          {grouped(worst.length)} of {counted(pool.length, 'picture')} got another answer than their label, the largest
          errors first. A near miss is usually the model’s. A far one may be a wrong label: look at the picture, correct
          it here, and train again.
        </p>
      )}
      {others.length > 0 && (
        <Checkbox
          label={`Also search the ${counted(others.length, 'training picture')}`}
          description="They do not count in the figures. Each was scored by a quick model that had not seen it."
          isSelected={wider}
          onChange={setWider}
        />
      )}
      {worst.length > 0 && <PictureCards label="Worst errors" scored={worst} scale={scale} />}
    </div>
  );
}
