'use client';
import type { ReactElement } from 'react';
import { useProject, useResults } from '@/app/_state/studio';
import { hasScaleOf } from '@/lib/studio';
import { Notice } from '@/lib/ui/notice';

const MOST_NAMED = 6;

/** Stands wherever the run in use answers, once the project's scale is no longer the one that it learned. */
export function ScaleNotice(): ReactElement | null {
  const run = useResults()?.run;
  const project = useProject();
  if (!run || hasScaleOf(project, run)) return null;
  const labels = run.scale.levels.map(({ label }) => label);
  const named = labels.length > MOST_NAMED ? [...labels.slice(0, 2), '…', ...labels.slice(-1)] : labels;
  return (
    <Notice tone="warning" title={`The scale has changed since run ${run.number}`}>
      Its answers, figures and downloads still use the old one: {named.join(', ')}
      {run.scale.unit && ` (${run.scale.unit})`}. Train again to use the new one.
    </Notice>
  );
}
