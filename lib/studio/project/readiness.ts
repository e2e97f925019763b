/** Whether a project can be trained as it stands. */
import { costMatrix, isLearned, LIMITS, messageOf, sum, type Level, type Metric } from '../../ordinal/basics';
import { grouped } from '../../ordinal/wording';
import { adaptedBy } from './adapting';
import { metricOf, ownCostsOf } from './costs';
import { countLabels, itemsOf } from './labels';
import type { Contents } from './records';
import { boxedPicturesOf, hasBoxes, teachesFinder } from './boxes';

export interface Readiness {
  /** The pictures of each level, test pictures aside. */
  counts: number[];
  costs?: readonly (readonly number[])[];
  /** The user's own, in the levels' order, valid or not. */
  ownCosts?: number[][];
  /** What stands in the way, and how to remove it. */
  obstacle?: string;
}

function costsOf(metric: Metric | undefined, levels: readonly Level[], counts: number[]): Omit<Readiness, 'counts'> {
  if (!metric) return { obstacle: 'The scale has a level with no costs yet. Fill them in again.' };
  const ownCosts = ownCostsOf(metric);
  try {
    return { ownCosts, costs: costMatrix(metric, counts) };
  } catch (error) {
    const named = (_: string, truth: string, answer: string): string =>
      `the cost of answering ${levels[Number(answer)].label} for ${levels[Number(truth)].label}`;
    return { ownCosts, obstacle: messageOf(error).replace(/costs\[(\d+)\]\[(\d+)\]/g, named) };
  }
}

function adaptingObstacle(count: number): string | undefined {
  if (count > LIMITS.examples) return `Adapting takes up to ${grouped(LIMITS.examples)} pictures. Stop it in Settings.`;
  return count === 0 ? 'Add or label a picture to adapt the model to.' : undefined;
}

export function readinessOf(contents: Contents): Readiness {
  const { project } = contents;
  const { levels } = project;
  const counts = countLabels(project, itemsOf(contents).filter(isLearned));
  const found = levels.length < 2 ? {} : costsOf(metricOf(project), levels, counts);
  if (adaptedBy(project)) return { counts, ...found, obstacle: adaptingObstacle(sum(counts)) };
  if (
    hasBoxes(contents) &&
    !boxedPicturesOf(contents).some((picture) => picture.boxes.length > 0 && teachesFinder(picture))
  )
    return { counts, ...found, obstacle: 'In Boxes, label every object of a picture and mark it as complete.' };
  const enough = counts.filter((count) => count > 0).length >= 2;
  return { counts, ...found, ...(!enough && { obstacle: 'Add or label pictures of at least two levels first.' }) };
}
