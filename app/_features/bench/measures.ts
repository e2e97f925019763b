/** What the page measures. Each measure gives its result in words. */
import { wrap } from 'comlink';
import { drawBananas, RIPENESS } from '@/app/_components/bananas/bananas';
import { BASE_PATH } from '@/app/_shell/base-path';
import type { MeasureStep, StepFigures, TrainerName } from '@/lib/benchmark';
import { loadModel, train } from '@/lib/ordinal';
import { seeded } from '@/lib/ordinal/basics';
import { drawFace } from './face';

const PICTURES = 100;
const FRAMES = { warming: 24, timed: 72 };

export type Device = 'webgl' | 'wasm';

export interface Measure {
  readonly name: string;
  readonly devices: readonly Device[];
  take(device: Device, signal: AbortSignal): Promise<string>;
}

function duration(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

async function cameraFrame(backend: Device, signal: AbortSignal): Promise<string> {
  const model = await loadModel('age', { backend });
  try {
    const tracker = model.track();
    let total = 0;
    for (let frame = -FRAMES.warming; frame < FRAMES.timed; frame++) {
      signal.throwIfAborted();
      const picture = drawFace(frame);
      const started = performance.now();
      if ((await tracker.next(picture)).length === 0) throw new Error('The detector lost the drawn face.');
      if (frame >= 0) total += performance.now() - started;
    }
    return duration(total / FRAMES.timed);
  } finally {
    model.dispose();
  }
}

async function quickRun(backend: Device, signal: AbortSignal): Promise<string> {
  const samples = await drawBananas(PICTURES, seeded(1), () => signal.throwIfAborted());
  const started = performance.now();
  (await train({ samples, scale: RIPENESS, effort: 'quick', backend, signal })).dispose();
  return duration(performance.now() - started);
}

async function step(trainer: TrainerName, signal: AbortSignal): Promise<string> {
  const worker = new Worker(`${BASE_PATH}/bench-worker/worker.js`, { type: 'module' });
  const { ms, draws, shaders } = await new Promise<StepFigures>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    worker.onerror = () => reject(new Error('The benchmark did not load. Check the connection.'));
    wrap<MeasureStep>(worker)(trainer, `${location.origin}${BASE_PATH}/`).then(resolve, reject);
  }).finally(() => worker.terminate());
  return trainer === 'wasm' ? duration(ms) : `${duration(ms)}, in ${draws} draws of ${shaders} shaders`;
}

export const MEASURES: readonly Measure[] = [
  { name: 'A camera frame with one face', devices: ['webgl', 'wasm'], take: cameraFrame },
  { name: `A quick model of ${PICTURES} pictures`, devices: ['webgl', 'wasm'], take: quickRun },
  { name: 'A fine-tuning step of 16 pictures', devices: ['webgl', 'wasm'], take: step },
  { name: 'The same step with tf.layers', devices: ['webgl'], take: (_, signal) => step('stock', signal) },
];
