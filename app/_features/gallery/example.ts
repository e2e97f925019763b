/** A project to start from, drawn on the spot. */
import { drawBananas, RIPENESS } from '@/app/_components/bananas/bananas';
import { changeSettings } from '@/app/_state/actions';
import { addSamples } from '@/app/_state/add-files';
import { summaryOf } from '@/app/_state/import-text';
import { enqueue } from '@/app/_state/imports';
import { session } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import type { ReadResult } from '@/lib/ordinal';
import { range, seeded } from '@/lib/ordinal/basics';
import { NEW_NAME, type OnProgress } from '@/lib/studio';
import { drawTray, TOMATOES } from './trays';

const LABELLED = 80;
/** For assisted labelling to work on. */
const UNLABELLED = 10;

const TRAYS = { boxed: 20, bare: 4 };

type Drawn = Pick<ReadResult, 'samples' | 'scale' | 'unlabelled'>;

function load(name: string, next: string, draw: (onProgress: OnProgress) => Promise<Drawn>): void {
  enqueue(async (task) => {
    const { samples, scale, unlabelled } = await draw((done, total) => {
      task.signal.throwIfAborted();
      task.report('Drawing the pictures', done, total);
    });
    task.signal.throwIfAborted();
    changeSettings({ effort: 'quick' });
    if (session.contents.project.name.startsWith(NEW_NAME)) session.set(() => ({ project: { name } }));
    const added = await addSamples(samples, scale, task, unlabelled);
    const summary = summaryOf(added);
    return added.left > 0 ? summary : { ...summary, notes: [...(summary.notes ?? []), next] };
  });
}

export function loadExample(): void {
  load('Banana ripeness', 'Five levels, from green to brown. Now press Train.', async (onProgress) => {
    const count = LABELLED + UNLABELLED;
    const drawn = await drawBananas(count, seeded(1), (done) => onProgress(done, count));
    const unlabelled = drawn.slice(LABELLED).map(({ name, image }) => ({ name, image }));
    return { samples: drawn.slice(0, LABELLED), scale: RIPENESS, unlabelled };
  });
}

export function loadTrays(): void {
  showView('boxes');
  load('Trays of tomatoes', 'Press Train, and the model will propose some.', async (onProgress) => {
    const random = seeded(1);
    const trays = [];
    for (const tray of range(TRAYS.boxed + TRAYS.bare)) {
      onProgress(tray, TRAYS.boxed + TRAYS.bare);
      trays.push(await drawTray(`tray-${tray + 1}.jpg`, random));
    }
    const unlabelled = trays.slice(TRAYS.boxed).map(([{ name, image }]) => ({ name, image }));
    return { samples: trays.slice(0, TRAYS.boxed).flat(), scale: TOMATOES, unlabelled };
  });
}
