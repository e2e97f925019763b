/** A project to start from, drawn on the spot. */
import { changeSettings, commit } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { NEW_NAME } from '@/app/_state/projects';
import type { Sample } from '@/lib/ordinal';
import { seeded } from '@/lib/ordinal/projects';
import { outcomeOf, storeReading, type Reading } from '../import/add-files';
import { enqueue, type Task } from '../import/tasks';
import { drawBanana } from './banana';

const LABELS = ['green', 'turning', 'ripe', 'spotted', 'brown'];
const LABELLED = 80;
/** For assisted labelling to work on. */
const UNLABELLED = 10;
/** The browser encodes a picture when it is idle, and one at a time would wait for that ninety times. */
const AT_ONCE = 10;

async function drawExample(task: Task): Promise<Reading> {
  const random = seeded(1);
  const drawn: Sample[] = [];
  async function draw(index: number): Promise<Sample> {
    const level = index % LABELS.length;
    // Ripeness is continuous, so some bananas lie near a threshold, as real ones do.
    const image = await drawBanana(level + 0.9 * (random() - 0.5), random);
    return { name: `banana-${index + 1}.jpg`, image, level };
  }
  while (drawn.length < LABELLED + UNLABELLED) {
    task.signal.throwIfAborted();
    task.report('Drawing bananas', drawn.length, LABELLED + UNLABELLED);
    drawn.push(...(await Promise.all(Array.from({ length: AT_ONCE }, (_, i) => draw(drawn.length + i)))));
  }
  return {
    scale: { levels: LABELS.map((label) => ({ label })) },
    samples: drawn.slice(0, LABELLED),
    unlabelled: drawn.slice(LABELLED).map(({ name, image }) => ({ name, image })),
    orderIsGuess: false,
  };
}

export function loadExample(): void {
  enqueue(async (task) => {
    const reading = await drawExample(task);
    task.signal.throwIfAborted();
    changeSettings({ effort: 'quick' });
    if (useProject.getState().project.name.startsWith(NEW_NAME)) {
      await commit({ project: () => ({ name: 'Banana ripeness' }) });
    }
    const outcome = outcomeOf(await storeReading(reading, task));
    return {
      ...outcome,
      notes: [...(outcome.notes ?? []), 'Five levels, from green to brown. Now press Train, below.'],
    };
  });
}
