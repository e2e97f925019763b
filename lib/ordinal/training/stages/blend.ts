/** From parts with their heads to one model: its head, its thresholds and its figures. */
import type { Preprocessing } from '../../files/manifest';
import { CAUSE_STRIDE, thinned, unitLength } from '../../math/novelty';
import { joined, sum } from '../../math/numbers';
import { valuesOf } from '../../math/units';
import { blend, type Heads } from '../blend';
import { conclude, type ScoredHead } from '../conclude';
import { holdOutOf, validationRows } from '../plan';
import { steadinessOf } from '../steadiness';
import type { Candidate, Dataset, FittedPart, Run } from './types';

/** A tuned part that adds too little is left out, and then every picture can validate. */
export function blendStage(
  run: Run,
  dataset: Dataset,
  preprocessing: Preprocessing,
  frozen: readonly FittedPart[],
  tuned?: { own: FittedPart; start: FittedPart },
): Candidate {
  const { usable, plan, task } = dataset;
  const { scale } = run.settings;
  const heads: Heads = {
    frozen: frozen.map(({ fitted }) => fitted),
    tuned: tuned && { own: tuned.own.fitted, start: tuned.start.fitted },
  };
  const { weights, ...scored } = blend(heads, plan, task.levels);
  if (tuned && weights.at(-1) === 0) return blendStage(run, dataset, preprocessing, frozen);

  const kept = [...frozen, ...(tuned ? [tuned.own] : [])]
    .map((each, i) => ({ ...each, weight: weights[i], width: each.standard.mean.length }))
    .filter(({ weight }) => weight > 0);
  const width = sum(kept.map((each) => each.width));
  const distances = kept[0].distances.map((_, row) =>
    sum(kept.map((each) => (each.width / width) * each.distances[row])),
  );
  const head: ScoredHead = {
    ...scored,
    distances,
    calibrating: validationRows(plan),
    without: (rows) => blend(heads, plan, task.levels, rows),
  };
  const ownPlan = tuned ? holdOutOf(plan) : plan;
  const conclusion = conclude(head, ownPlan, task, { scale, values: valuesOf(scale, usable) });
  const { familiarDistance, widening, changes } = steadinessOf(head, ownPlan, dataset, conclusion);
  return {
    stage: tuned ? 'fine-tuned' : 'quick',
    preprocessing,
    backbone: (tuned?.own.part.backbone as Candidate['backbone'] | undefined) ?? run.backbone,
    parts: kept.map(({ part }) => part),
    head: {
      kernel: joined(kept.map(({ fitted, weight }) => fitted.head.kernel.map((value) => weight * value))),
      bias: Math.fround(sum(kept.map(({ fitted, weight }) => weight * fitted.head.bias))),
    },
    standard: {
      mean: joined(kept.map(({ standard }) => standard.mean)),
      deviation: joined(kept.map(({ standard }) => standard.deviation)),
    },
    causes: kept[0].causes.map(({ change }, i) => {
      const direction = joined(kept.map(({ causes }) => causes[i].direction));
      return { change, direction: unitLength(thinned(direction, CAUSE_STRIDE)) };
    }),
    conclusion: { ...conclusion, familiarDistance, calibration: { ...conclusion.calibration, widening } },
    changes,
  };
}
