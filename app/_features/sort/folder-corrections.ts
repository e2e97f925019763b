/** Corrections of files outside the project. They are stored with it, so the same files graded again have them. */
import { addSamples } from '@/app/_state/add-files';
import { summaryOf } from '@/app/_state/import-text';
import { enqueue } from '@/app/_state/imports';
import { session } from '@/app/_state/studio';
import type { Scale } from '@/lib/ordinal';
import type { Change, Contents } from '@/lib/studio';
import type { GradedPicture } from './batch';

export function fileKey({ name, source }: Pick<GradedPicture, 'name' | 'source'>): string {
  return `${typeof source === 'string' ? source : source.size} ${name}`;
}

export function correctFile({ project }: Contents, picture: GradedPicture, label: string): Change {
  return { project: { corrections: { ...project.corrections, [fileKey(picture)]: { label } } } };
}

/** They were chosen for being wrong, so they train and count in no figure. */
export function addCorrections(scale: Scale, corrected: readonly (GradedPicture & { level: number })[]): void {
  const samples = corrected.flatMap(({ name, source, level }) =>
    typeof source === 'string' ? [] : { name, image: source, level, trainOnly: true },
  );
  const marks = corrected.map(
    (each) => [fileKey(each), { label: scale.levels[each.level].label, added: true }] as const,
  );
  enqueue(async (task) => {
    const added = await addSamples(samples, scale, task);
    if (added.left === 0)
      session.set(({ project }) => ({
        project: { corrections: { ...project.corrections, ...Object.fromEntries(marks) } },
      }));
    return summaryOf(added);
  });
}
