/** A frozen part of a blend: the pictures' features under its network, and a head on them. */
import { fitHead } from '../head/fit';
import type { FrozenRole } from '../parts';
import { sameSize } from '../pictures';
import { tabulateAgain } from './tabulate';
import type { Dataset, FittedPart, Run } from './types';

/** Nothing, if the run has no such part. */
export async function frozenStage(
  run: Run,
  dataset: Dataset,
  quick: FittedPart,
  role: FrozenRole,
): Promise<FittedPart | undefined> {
  const part = run.start.frozen[role];
  if (!part) return undefined;
  if (role === 'small' && sameSize(run.start.input, quick.part)) return quick;
  return tabulateAgain(run, dataset, part, role, (table, onProgress) =>
    fitHead(table, dataset.plan, dataset.learning, onProgress, { even: role === 'small' && dataset.longRun }),
  );
}
