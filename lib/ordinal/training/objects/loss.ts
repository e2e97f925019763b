/** What each cell should say, and the gradient of the loss by what it did say. */
import { clamp, sigmoid } from '../../math/numbers';
import type { Box, Size } from '../../math/types';
import { CELL_NUMBERS } from '../../models/object-network';

/** The bump at an object's centre has this share of its side as its deviation, and at least so many cells. */
const BUMP = { share: 0.16, least: 0.45 };
/** Cells that are this high on a bump learn its box. */
const NEAR = 0.1;
const BOX_WEIGHT = 4;
/** The error of a box, in its own sides, up to which the loss is a square. */
const SMOOTH = 0.1;
/** Cells that are right already count for this much, against 1 for those that are all wrong. */
const EASY = 0.05;

/** For each cell: the numbers that it should give, with the bump in place of the logit, and then the weight of its box. */
export function targetsOf(boxes: readonly Box[], { width: columns, height: rows }: Size): Float32Array {
  const targets = new Float32Array(columns * rows * CELL_NUMBERS);
  for (const box of boxes) {
    const [width, height] = [box.width * columns, box.height * rows];
    const [x, y] = [box.x * columns + width / 2, box.y * rows + height / 2];
    const [across, down] = [width, height].map((side) => Math.max(BUMP.least, BUMP.share * side));
    const bumpAt = (u: number, v: number): number =>
      Math.exp(-(((u + 0.5 - x) / across) ** 2 + ((v + 0.5 - y) / down) ** 2) / 2);
    const peak = bumpAt(Math.min(columns - 1, Math.floor(x)), Math.min(rows - 1, Math.floor(y)));
    for (let v = Math.max(0, Math.floor(y - 3 * down)); v < Math.min(rows, y + 3 * down); v++) {
      for (let u = Math.max(0, Math.floor(x - 3 * across)); u < Math.min(columns, x + 3 * across); u++) {
        const bump = bumpAt(u, v) / peak;
        const at = (v * columns + u) * CELL_NUMBERS;
        const weight = bump < NEAR ? 0 : (bump * peak) / (2 * Math.PI * across * down);
        if (bump > targets[at])
          targets.set([bump, x - u - 0.5, y - v - 0.5, Math.log(width), Math.log(height), weight], at);
      }
    }
  }
  return targets;
}

/** The mean over the objects that the cells show. */
export function lossGradient(outputs: Float32Array, targets: Float32Array): Float32Array {
  const gradient = new Float32Array(outputs.length);
  let objects = 1;
  for (let at = 0; at < outputs.length; at += CELL_NUMBERS) {
    const miss = sigmoid(outputs[at]) - targets[at];
    gradient[at] = miss * (EASY + Math.abs(miss));
    const weight = targets[at + 5];
    objects += weight;
    for (let i = 1; weight > 0 && i <= 4; i++) {
      const unit = i <= 2 ? Math.max(1, Math.exp(targets[at + i + 2])) : 1;
      gradient[at + i] =
        (BOX_WEIGHT * weight * clamp((outputs[at + i] - targets[at + i]) / unit / SMOOTH, -1, 1)) / unit / 2;
    }
  }
  return gradient.map((value) => value / objects);
}
