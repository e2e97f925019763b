import { startDevice } from '../../lib/ordinal/backends/device';
import { tensorCount } from '../../lib/ordinal/backends/tensors';
import { findersOn } from '../../lib/ordinal/finders/finders';
import { fromBitmap } from '../../lib/ordinal/hosts/browser/decode';
import { Predictor } from '../../lib/ordinal/inference/predictor';
import { runTraining } from '../../lib/ordinal/training/run';
import { blots, drawBlots, scale } from './blots';

/** A whole run and some predictions on this thread, where the tensors can be counted and the recipe can be set. */
export async function run(backend, tuning, spoilAfterReads = Infinity) {
  const device = await startDevice(backend, '/sdk/');
  const finders = findersOn(device, '/models/');
  const before = tensorCount();
  let reads = -Infinity;
  const read = async (tensor) => {
    const values = await device.kernels.read(tensor);
    return ++reads === spoilAfterReads ? values.fill(NaN) : values;
  };
  const { file } = await runTraining(
    { samples: await blots(21), scale },
    {
      device: { ...device, kernels: { ...device.kernels, read } },
      finders,
      models: '/models/',
      memoryFaults: 1,
      onProgress: () => undefined,
      onQuickModel: async () => undefined,
      onCheckpoint: () => (reads = Math.max(0, reads)),
    },
    { inputSize: 64, tuning: { firstBlock: 15, epochs: 2, maxViews: 1000, rate: 0.006, ...tuning } },
  );
  const predictor = await Predictor.open(device.kernels, file);
  const scores = [];
  for (const level of [0, 2]) {
    const picture = fromBitmap(await createImageBitmap(drawBlots(level, 99)));
    scores.push((await predictor.predict(await finders.of(file.manifest.preprocessing).main(picture, ''))).score);
  }
  predictor.dispose();
  return { leaked: tensorCount() - before, scores, report: file.manifest.report };
}
