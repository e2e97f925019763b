/** A project to start from, drawn on the spot. */
import { saveSamples, summaryOf, type ParsedSamples } from '@/app/_features/import/add-files';
import { enqueue, type Task } from '@/app/_features/import/tasks';
import { changeSettings, commit } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { NEW_NAME } from '@/app/_state/projects';
import { seeded } from '@/lib/ordinal/basics';
import { drawBananas, RIPENESS } from './bananas';

const LABELLED = 80;
/** For assisted labelling to work on. */
const UNLABELLED = 10;

async function drawExample(task: Task): Promise<ParsedSamples> {
  const drawn = await drawBananas(LABELLED + UNLABELLED, seeded(1), (done) => {
    task.signal.throwIfAborted();
    task.report('Drawing bananas', done, LABELLED + UNLABELLED);
  });
  return {
    scale: RIPENESS,
    samples: drawn.slice(0, LABELLED),
    unlabelled: drawn.slice(LABELLED).map(({ name, image }) => ({ name, image })),
    orderIsGuess: false,
  };
}

export function loadExample(): void {
  enqueue(async (task) => {
    const parsed = await drawExample(task);
    task.signal.throwIfAborted();
    changeSettings({ effort: 'quick' });
    if (useProject.getState().project.name.startsWith(NEW_NAME)) {
      await commit({ project: () => ({ name: 'Banana ripeness' }) });
    }
    const stored = await saveSamples(parsed, task);
    const summary = summaryOf(stored);
    if (stored.added + stored.known < LABELLED + UNLABELLED) return summary;
    return {
      ...summary,
      notes: [...(summary.notes ?? []), 'Five levels, from green to brown. Now press Train.'],
    };
  });
}
