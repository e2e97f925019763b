/** How a picture, or a whole batch, differs from those that a model learned from. */
import { isUnfamiliar } from '../math/novelty';
import { best } from '../math/numbers';
import type { Prediction } from '../math/types';
import { english } from './words';

/** Fewer pictures are no batch. */
const LEAST_BATCH = 10;

type Differs = NonNullable<Prediction['differs']>;

/** Such as `darker than the training pictures`. */
export function differenceText(differs: Differs = 'otherwise', say = english): string {
  return say(differs === 'unlabelled' ? 'otherwise' : differs);
}

/** Counts the pictures of a batch that are unusual to the model. */
export class UnusualCount {
  unfamiliar = 0;
  private all = 0;
  private readonly ways = new Map<Differs, number>();

  constructor(predictions: readonly Prediction[] = []) {
    for (const prediction of predictions) this.add(prediction);
  }

  add(prediction: Prediction): void {
    const way = prediction.differs ?? (isUnfamiliar(prediction) ? 'otherwise' : undefined);
    this.all++;
    if (isUnfamiliar(prediction)) this.unfamiliar++;
    if (way) this.ways.set(way, (this.ways.get(way) ?? 0) + 1);
  }

  /** Where most of the batch differs. It names the way that a third of those share. */
  warning(say = english): string | undefined {
    const unusual = [...this.ways.values()].reduce((total, count) => total + count, 0);
    if (this.all < LEAST_BATCH || unusual <= this.all / 2) return undefined;
    const named = [...this.ways].filter(([way, count]) => way !== 'otherwise' && count >= unusual / 3);
    const way = named.length > 0 ? best(named, ([, count]) => -count)[0] : undefined;
    return say('batchDiffers', { difference: differenceText(way, say), count: unusual, all: this.all });
  }
}
