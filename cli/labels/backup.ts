/** A studio project's backup, as the studio would train it. */
import type { TrainOptions } from '../../lib/ordinal';
import { openFile } from '../../lib/ordinal/node';
import {
  keepingCosts,
  planRun,
  readBackup,
  readinessOf,
  setMetric,
  trainOptionsOf,
  type Project,
} from '../../lib/studio/node';
import { UsageError } from '../errors';
import { pictureStatus, warnOfProblems, withProgress } from '../terminal';
import { sampleLines } from './describe';
import type { LabelFlags } from './flags';
import { confirmOrder } from './order';

function inOrder(project: Project, order?: readonly string[]): Project {
  if (!order) return project;
  const labels = project.levels.map(({ label }) => label);
  if (order.length !== labels.length || !labels.every((label) => order.includes(label)))
    throw new UsageError(`--order must name each of the project's levels once: ${labels.join(', ')}.`);
  const levels = project.levels.toSorted((a, b) => order.indexOf(a.label) - order.indexOf(b.label));
  return { ...project, ...keepingCosts({ project: () => ({ levels, orderGuessed: false }) }).project?.(project) };
}

export async function readProject(
  path: string,
  { verbose, metric, reading }: Pick<TrainOptions, 'metric'> & LabelFlags,
  say: (text: string) => void,
): Promise<TrainOptions> {
  const status = pictureStatus('Reading');
  const backup = await withProgress('Reading', async (show) =>
    readBackup(await openFile(path), path, (done, total) => show(status(done, total))),
  );
  warnOfProblems(backup.problems, verbose);
  const stored = inOrder({ ...backup.project, id: '' }, reading?.order);
  const project = { ...stored, ...(metric && setMetric(metric).project?.(stored)) };
  const files = new Map(backup.files.map(({ hash, blob }) => [hash, blob]));
  const plan = planRun({ project, pictures: backup.pictures });
  const samples = plan.samples.flatMap((sample) => {
    const image = files.get(sample.hash);
    return image ? [{ ...sample, image }] : [];
  });
  say(`The labels and the settings are those of the project "${project.name}".`);
  for (const line of sampleLines(samples, plan.scale)) say(line);
  if (project.orderGuessed) await confirmOrder(plan.scale);
  const { obstacle } = readinessOf(project, backup.pictures);
  if (obstacle) throw new Error(`${path} cannot be trained as it is. ${obstacle}`);
  // The back end was chosen for a browser.
  const { backend, ...options } = trainOptionsOf(plan, samples, files);
  return options;
}
