/** Corrections of files outside the project. They are stored with it, so the same files graded again have them. */
import { addSamples } from '@/app/_state/add-files';
import { summaryOf } from '@/app/_state/import-text';
import { enqueue } from '@/app/_state/imports';
import { session } from '@/app/_state/studio';
import type { Scale } from '@/lib/ordinal';
import { fileOf, loadFormats, type Change, type Contents, type Project } from '@/lib/studio';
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
  enqueue(async (task) => {
    const { sha256 } = await loadFormats();
    const marks: Project['corrections'] = {};
    for (const each of corrected) {
      // One that cannot be read is not added either, and the import says so.
      const hash = await fileOf(each.source)
        .then(sha256)
        .catch(() => undefined);
      if (hash) marks[fileKey(each)] = { label: scale.levels[each.level].label, added: true, hash };
    }
    const added = await addSamples(samples, scale, task);
    if (added.left === 0)
      session.set(({ project }) => ({
        project: { corrections: { ...project.corrections, ...marks } },
      }));
    return summaryOf(added);
  });
}
