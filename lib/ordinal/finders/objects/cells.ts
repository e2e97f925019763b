/** From the cells of the finder's network to boxes. */
import { areaOf, clipped, overlapOf, sharedArea } from '../../math/boxes';
import { LIMITS } from '../../math/limits';
import { sigmoid, sum } from '../../math/numbers';
import type { Box } from '../../math/types';
import type { Grid } from '../../models/backbone';
import { CELL_NUMBERS, LEAST_CONFIDENCE, SAME } from '../../models/object-network';

export interface Found {
  /** As fractions of the picture. */
  readonly box: Box;
  readonly confidence: number;
}

function meanBox(votes: readonly Found[]): Box {
  const total = sum(votes.map(({ confidence }) => confidence ** 2));
  const mean = (key: keyof Box): number => sum(votes.map(({ box, confidence }) => box[key] * confidence ** 2)) / total;
  return { x: mean('x'), y: mean('y'), width: mean('width'), height: mean('height') };
}

/** The surest first. An object starts at a cell that is surer than its neighbours, and its box is the mean of its cells'. */
export function boxesOf({ width: columns, height: rows, values }: Grid, threshold: number): Found[] {
  const isPeak = (cell: number): boolean =>
    [-1, 0, 1].every((down) =>
      [-1, 0, 1].every((right) => {
        const [x, y] = [(cell % columns) + right, Math.floor(cell / columns) + down];
        return x < 0 || x >= columns || !(values[(y * columns + x) * CELL_NUMBERS] > values[cell * CELL_NUMBERS]);
      }),
    );
  const votes: (Found & { isPeak: boolean })[] = [];
  for (let cell = 0; cell < columns * rows; cell++) {
    const [logit, right, down, logWidth, logHeight] = values.subarray(cell * CELL_NUMBERS);
    const confidence = sigmoid(logit);
    if (!(confidence >= LEAST_CONFIDENCE)) continue;
    const [width, height] = [Math.exp(logWidth) / columns, Math.exp(logHeight) / rows];
    const x = ((cell % columns) + 0.5 + right) / columns - width / 2;
    const y = (Math.floor(cell / columns) + 0.5 + down) / rows - height / 2;
    const box = clipped({ x, y, width, height });
    if (box.width > 0 && box.height > 0) votes.push({ box, confidence, isPeak: isPeak(cell) });
  }
  const objects: Found[][] = [];
  for (const vote of votes.sort((a, b) => b.confidence - a.confidence)) {
    const same = objects.find(([{ box }]) => overlapOf(box, vote.box) >= SAME.overlap);
    const isPart = ([{ box }]: Found[]): boolean => sharedArea(box, vote.box) >= SAME.inside * areaOf(vote.box);
    if (same) same.push(vote);
    else if (vote.isPeak && vote.confidence >= threshold && !objects.some(isPart) && objects.length < LIMITS.boxes)
      objects.push([vote]);
  }
  return objects.map((own) => ({ box: meanBox(own), confidence: own[0].confidence }));
}
