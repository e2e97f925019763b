/** A studio project's backup, as the studio would train it. */
import type { Model, ModelChanges, TrainOptions } from '../../lib/ordinal';
import { openFile } from '../../lib/ordinal/node';
import {
  aboutModel,
  applyChange,
  contentsOf,
  planRun,
  readBackup,
  readinessOf,
  runPlan,
  setMetric,
  type Contents,
  type Project,
} from '../../lib/studio/node';
import { UsageError } from '../errors';
import { pictureStatus, warnOfProblems, withProgress } from '../terminal';
import { sampleLines } from './describe';
import type { LabelFlags } from './flags';
import { confirmOrder } from './order';

function inOrder({ project }: Contents, order: readonly string[]): Project['levels'] {
  const labels = project.levels.map(({ label }) => label);
  if (order.length !== labels.length || !labels.every((label) => order.includes(label)))
    throw new UsageError(`--order must name each of the project's levels once: ${labels.join(', ')}.`);
  return project.levels.toSorted((a, b) => order.indexOf(a.label) - order.indexOf(b.label));
}

export interface ProjectRun extends Pick<TrainOptions, 'samples' | 'scale'> {
  adapts: boolean;
  /** What the project saves with its models. */
  about?: ModelChanges;
  run: (options: Partial<TrainOptions>) => Promise<Model>;
}

export async function readProject(
  path: string,
  { verbose, metric, reading, unit }: Pick<TrainOptions, 'metric'> & LabelFlags & { unit?: string },
  say: (text: string) => void,
): Promise<ProjectRun> {
  const status = pictureStatus('Reading');
  const backup = await withProgress('Reading', async (show) =>
    readBackup(await openFile(path), path, (done, total) => show(status(done, total))),
  );
  warnOfProblems(backup.problems, verbose);
  let contents = contentsOf(backup);
  if (reading?.order)
    contents = applyChange(contents, { project: { levels: inOrder(contents, reading.order), orderGuessed: false } });
  if (unit !== undefined) contents = applyChange(contents, { project: { unit } });
  if (metric) contents = applyChange(contents, setMetric(contents, metric));
  const plan = planRun(contents);
  const files = new Map(backup.files.map(({ hash, blob }) => [hash, blob]));
  const samples = plan.inputs.map((input) => ({ ...input, image: files.get(input.hash) ?? new Blob([]) }));
  say(`The labels and the settings are those of the project "${contents.project.name}".`);
  if (plan.adapts) say(`It adapts ${plan.adapts.name}.`);
  for (const line of sampleLines(samples, plan.scale)) say(line);
  if (contents.project.orderGuessed) await confirmOrder(plan.scale);
  const { obstacle } = readinessOf(contents);
  if (obstacle) throw new Error(`${path} cannot be trained as it is. ${obstacle}`);
  const read = (hashes: string[]): Promise<(Blob | undefined)[]> =>
    Promise.resolve(hashes.map((hash) => files.get(hash)));
  // The back end was chosen for a browser.
  return {
    samples,
    scale: plan.scale,
    about: aboutModel(contents.project, plan),
    adapts: plan.adapts !== undefined,
    run: (options) => runPlan(plan, read, { backend: 'auto', ...options }),
  };
}
