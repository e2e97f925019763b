/** A run's report. */
import { worstFirst } from '../ordinal/basics';
import { REPORT_PICTURES, writeReport } from '../ordinal/formats';
import { counted, share } from '../ordinal/wording';
import { changesSince, joinScores } from './project/scored-pictures';
import type { ProjectPicture, Results, Run } from './project/types';

function settingsOf({
  settings: { inputSize, backbone, region, base, extraBackbone, augmentation },
  report,
  adaptedFrom,
}: Run): [string, string][] {
  if (adaptedFrom) return [['Adapted from', adaptedFrom]];
  const changes = [
    augmentation.mirror && 'mirror',
    augmentation.geometry && 'zoom, turn and shift',
    augmentation.colour && 'brightness and tint',
  ];
  return Object.entries({
    'Input size': inputSize ? `${inputSize} pixels` : 'automatic',
    'Crop region': region && backbone === 'general' && `${share(region.width)} × ${share(region.height)}`,
    'Started from': base && 'a backbone of the user’s own',
    'Extra backbone': extraBackbone && 'DINOv2',
    Augmentation: report.stage === 'fine-tuned' && (changes.filter(Boolean).join('; ') || 'none'),
  }).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** Pictures go in only if `thumbnail` is given. It turns a file's hash into a `data:` address. */
export async function runReport(
  title: string,
  results: Results,
  pictures: readonly ProjectPicture[],
  { groupBy, thumbnail }: { groupBy?: readonly string[]; thumbnail?: (hash: string) => Promise<string> } = {},
): Promise<Blob> {
  const { number, scale, report, settings, test, finishedAt } = results.run;
  const scored = joinScores(results, pictures).judged;
  const [changes, removed] = [changesSince(results, pictures), report.figures.count - scored.length];
  const worst = worstFirst(scored).slice(0, REPORT_PICTURES);
  const shown =
    thumbnail &&
    worst.map(async (each) => ({ ...each, name: each.picture.name, address: await thumbnail(each.picture.hash) }));
  return writeReport({
    ...{ title, scale, report, scored, groupBy },
    model: `run ${number} of ${new Date(finishedAt).toLocaleDateString('en-GB', { dateStyle: 'long' })}`,
    date: new Date(),
    faces: settings.backbone === 'faces',
    test: test?.evaluation ?? report.test,
    settings: settingsOf(results.run),
    warnings: [
      changes > 0 &&
        `${counted(changes, 'label has', 'labels have')} changed since this run. The figures use the labels of that time.`,
      removed > 0 && `The plot and the groups lack ${counted(removed, 'picture')} that the project no longer holds.`,
      test !== undefined &&
        !test.copyIds &&
        'The test set was scored after the run, so it was not checked for near copies of training pictures.',
    ].filter((text) => text !== false),
    pictures: await Promise.all(shown ?? []),
  });
}
