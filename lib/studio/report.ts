/** A run's report. */
import { worstFirst } from '../ordinal/basics';
import { REPORT_PICTURES, writeReport } from '../ordinal/formats';
import { counted, share } from '../ordinal/wording';
import { changesText, isTestOutOfDate } from './project/digests';
import { itemsOf } from './project/labels';
import type { Contents, Results, Run } from './project/records';
import { joinScores } from './project/scored';
import { sourceOf } from './project/boxes';

function settingsOf({
  settings: { inputSize, backbone, region, base, extraBackbone },
  adaptedFrom,
}: Run): [string, string][] {
  if (adaptedFrom) return [['Adapted from', adaptedFrom]];
  return Object.entries({
    'Input size': inputSize ? `${inputSize} pixels` : 'automatic',
    'Crop region': region && backbone === 'general' && `${share(region.width)} × ${share(region.height)}`,
    'Started from': base && 'a backbone of the user’s own',
    'Extra backbone': extraBackbone && 'DINOv2',
  }).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** Pictures go in only if `thumbnail` is given. It turns an item's source into a `data:` address. */
export async function runReport(
  results: Results,
  contents: Contents,
  { groupBy, thumbnail }: { groupBy?: readonly string[]; thumbnail?: (source: string) => Promise<string> } = {},
): Promise<Blob> {
  const { number, scale, report, settings, test, finishedAt } = results.run;
  const scored = joinScores(results, itemsOf(contents)).validation;
  const changes = changesText(results, contents);
  const removed = report.figures.count - scored.length;
  const isStale = isTestOutOfDate(results.run, contents);
  const worst = worstFirst(scored).slice(0, REPORT_PICTURES);
  const shown =
    thumbnail &&
    worst.map(async (each) => ({ ...each, name: each.item.name, address: await thumbnail(sourceOf(each.item)) }));
  return writeReport({
    title: contents.project.name,
    about: contents.project.about?.note ? [contents.project.about.note] : [],
    model: `run ${number} of ${new Date(finishedAt).toLocaleDateString('en-GB', { dateStyle: 'long' })}`,
    date: new Date(),
    scale,
    report,
    scored,
    groupBy,
    faces: settings.backbone === 'faces',
    test: isStale ? undefined : test?.evaluation,
    settings: settingsOf(results.run),
    warnings: [
      changes !== undefined && `${changes}. The figures use the labels of that time.`,
      removed > 0 && `The plot and the groups lack ${counted(removed, 'picture')} that the project no longer holds.`,
      isStale && 'The test set has changed since it was scored, so its figures are out of date and left out.',
      test?.when === 'later-unchecked' &&
        'The test set was scored after the run, so it was not checked for near copies of training pictures.',
    ].filter((text) => text !== false),
    pictures: await Promise.all(shown ?? []),
  });
}
