/** Compares two of the open project's runs. A model is opened only for pictures that its run has not scored. */
import { loadModel } from '../../ordinal';
import { refuse } from '../../ordinal/basics';
import { checkComparable, compareModels, type ModelComparison } from '../../ordinal/wording';
import type { OnProgress } from '../progress';
import { pairRuns, type PairedItem } from '../project/compare-runs';
import type { LabelledItem } from '../project/labels';
import type { Contents, Results, Run } from '../project/records';
import { predictAllStored, type Answers } from '../sorting/grading';
import { readModel, readScores } from '../store/runs';

export async function compareRuns(
  contents: Contents,
  runs: Record<'old' | 'new', Run>,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<ModelComparison<PairedItem>> {
  const { id, settings } = contents.project;
  // A level that was only renamed is the same level.
  const isSame = runs.old.levelIds.join() === runs.new.levelIds.join();
  const scales = { old: runs[isSame ? 'new' : 'old'].scale, new: runs.new.scale };
  checkComparable(scales);
  const gone = ({ number }: Run): never => refuse(`Run ${number} is no longer stored.`);
  const resultsOf = async (run: Run): Promise<Results> => ({
    run,
    scores: (await readScores(id, run.id)) ?? gone(run),
  });
  const { lacking, pairs } = pairRuns({ old: await resultsOf(runs.old), new: await resultsOf(runs.new) }, contents);
  async function answersOf(side: 'old' | 'new', before: number): Promise<Answers<LabelledItem>['answers']> {
    if (lacking[side].length === 0) return [];
    const run = runs[side];
    const model = await loadModel((await readModel(id, run.id)) ?? gone(run), { backend: settings.backend, signal });
    const report = (done: number): void => onProgress(before + done, lacking.old.length + lacking.new.length);
    const { answers } = await predictAllStored(model, run, lacking[side], signal, report).finally(() =>
      model.dispose(),
    );
    signal.throwIfAborted();
    return answers;
  }
  const paired = pairs({ old: await answersOf('old', 0), new: await answersOf('new', lacking.old.length) });
  if (paired.length === 0)
    refuse(
      'One run or the other has learned from every labelled picture. Add pictures to the test set, and compare again.',
    );
  return compareModels(paired, scales);
}
