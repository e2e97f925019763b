/** How well objects were found. */
import { matchBoxes } from './boxes';
import { confidenceBy } from './evaluation';
import { sum } from './numbers';
import type { Box, Finding } from './types';

type Searched = readonly { found: readonly Box[]; truths: readonly Box[] }[];
type Counts = Pick<Finding, 'found' | 'missed' | 'false'> & { subject?: undefined };

function countsOf(pictures: Searched): Counts[] {
  return pictures.map(({ found, truths }) => {
    const right = matchBoxes(found, truths).filter((match) => match >= 0).length;
    return { found: right, missed: truths.length - right, false: found.length - right };
  });
}

function totalOf(pictures: readonly Counts[]): Finding {
  const [found, missed, wrong] = (['found', 'missed', 'false'] as const).map((key) =>
    sum(pictures.map((each) => each[key])),
  );
  return {
    pictures: pictures.length,
    found,
    missed,
    false: wrong,
    f1: (2 * found) / (2 * found + missed + wrong || 1),
  };
}

export function f1Of(pictures: Searched): number {
  return totalOf(countsOf(pictures)).f1;
}

export function findingOf(pictures: Searched): Finding {
  const counts = countsOf(pictures);
  return { ...totalOf(counts), confidence: confidenceBy(counts, (drawn) => totalOf(drawn).f1) };
}
