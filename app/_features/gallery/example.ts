/** A project to start from, drawn on the spot. */
import { drawBananas, RIPENESS } from '@/app/_components/bananas/bananas';
import { changeSettings } from '@/app/_state/actions';
import { addSamples } from '@/app/_state/add-files';
import { summaryOf } from '@/app/_state/import-text';
import { enqueue } from '@/app/_state/imports';
import { session } from '@/app/_state/studio';
import { seeded } from '@/lib/ordinal/basics';
import { NEW_NAME } from '@/lib/studio';

const LABELLED = 80;
/** For assisted labelling to work on. */
const UNLABELLED = 10;

export function loadExample(): void {
  enqueue(async (task) => {
    const drawn = await drawBananas(LABELLED + UNLABELLED, seeded(1), (done) => {
      task.signal.throwIfAborted();
      task.report('Drawing bananas', done, LABELLED + UNLABELLED);
    });
    task.signal.throwIfAborted();
    changeSettings({ effort: 'quick' });
    if (session.contents.project.name.startsWith(NEW_NAME))
      session.set(() => ({ project: { name: 'Banana ripeness' } }));
    const unlabelled = drawn.slice(LABELLED).map(({ name, image }) => ({ name, image }));
    const added = await addSamples(drawn.slice(0, LABELLED), RIPENESS, task, unlabelled);
    const summary = summaryOf(added);
    if (added.left > 0) return summary;
    return { ...summary, notes: [...(summary.notes ?? []), 'Five levels, from green to brown. Now press Train.'] };
  });
}
