/** Whether a project can be trained as it stands. */
import { useMemo } from 'react';
import { usePictures, useProject } from '@/app/_state/project';
import { costMatrix, messageOf, type Level, type Metric } from '@/lib/ordinal';
import { countPictures } from '@/lib/ordinal/projects';

export interface Readiness {
  /** The pictures of each level, test pictures aside. */
  counts: number[];
  costs?: readonly (readonly number[])[];
  /** What stands in the way, and how to remove it. */
  obstacle?: string;
}

function costsOf(metric: Metric, levels: readonly Level[], counts: number[]): Omit<Readiness, 'counts'> {
  if (typeof metric === 'object' && 'costs' in metric && metric.costs.length !== levels.length) {
    return { obstacle: 'The scale has changed since the costs were set. Fill them in again.' };
  }
  try {
    return { costs: costMatrix(metric, counts) };
  } catch (error) {
    const named = (_: string, truth: string, answer: string): string =>
      `the cost of answering ${levels[Number(answer)].label} for ${levels[Number(truth)].label}`;
    return { obstacle: messageOf(error).replace(/costs\[(\d+)\]\[(\d+)\]/g, named) };
  }
}

export function useReadiness(): Readiness {
  const levels = useProject(({ project }) => project.levels);
  const metric = useProject(({ project }) => project.settings.metric);
  const pictures = usePictures();
  return useMemo(() => {
    const counts = countPictures(
      levels,
      pictures.filter(({ split }) => split !== 'test'),
    );
    const found = levels.length < 2 ? {} : costsOf(metric, levels, counts);
    const enough = counts.filter((count) => count > 0).length >= 2;
    return { counts, ...found, ...(!enough && { obstacle: 'Add or label pictures of at least two levels first.' }) };
  }, [levels, metric, pictures]);
}
