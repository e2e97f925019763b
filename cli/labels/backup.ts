/** A studio project's backup, as the studio would train it. */
import type { TrainOptions } from '../../lib/ordinal';
import { openFile, planRun, readBackup, readinessOf, setMetric, trainOptionsOf } from '../../lib/studio/node';
import { pictureStatus, warnOfProblems, withProgress } from '../terminal';
import { sampleLines } from './describe';

export async function readProject(
  path: string,
  { verbose, metric }: Pick<TrainOptions, 'metric'> & { verbose?: boolean },
  say: (text: string) => void,
): Promise<TrainOptions> {
  const status = pictureStatus('Reading');
  const backup = await withProgress('Reading', async (show) =>
    readBackup(await openFile(path), path, (done, total) => show(status(done, total))),
  );
  warnOfProblems(backup.problems, verbose);
  const stored = { ...backup.project, id: '' };
  const project = { ...stored, ...(metric && setMetric(metric).project?.(stored)) };
  const files = new Map(backup.files.map(({ hash, blob }) => [hash, blob]));
  const plan = planRun({ project, pictures: backup.pictures });
  const samples = plan.samples.flatMap((sample) => {
    const image = files.get(sample.hash);
    return image ? [{ ...sample, image }] : [];
  });
  say(`The labels and the settings are those of the project "${project.name}".`);
  for (const line of sampleLines(samples, plan.scale)) say(line);
  if (project.orderGuessed) say('The order of the levels is only a guess. Confirm it in the studio.');
  const { obstacle } = readinessOf(project, backup.pictures);
  if (obstacle) throw new Error(`${path} cannot be trained as it is. ${obstacle}`);
  // The back end was chosen for a browser.
  const { backend, ...options } = trainOptionsOf(plan, samples, files);
  return options;
}
