'use client';
import type { ReactElement } from 'react';
import { label as labelAs } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { Select } from '@/app/_ui/select';

const UNLABELLED = 'unlabelled';

interface LevelSelectProps {
  label: string;
  hideLabel?: boolean;
  className?: string;
  ids: Iterable<number>;
  /** The one picture being labelled, whose level then shows. Without it the label shows as a prompt. */
  current?: { levelId?: string };
}

export function LevelSelect({ ids, current, ...field }: LevelSelectProps): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  return (
    <Select
      {...field}
      placeholder={`${field.label}…`}
      options={[...levels.map(({ id, label }) => ({ value: id, label })), { value: UNLABELLED, label: 'Unlabelled' }]}
      value={current && (levels.find(({ id }) => id === current.levelId)?.id ?? UNLABELLED)}
      onChange={(value) => labelAs(ids, value === UNLABELLED ? undefined : value)}
    />
  );
}
