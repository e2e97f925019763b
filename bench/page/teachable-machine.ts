/** Google's Teachable Machine, with its site's settings and its own cropping. */
import { createTeachable, IMAGE_SIZE } from '@teachablemachine/image';
import { cropTo } from '@teachablemachine/image/dist/utils/canvas';
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import { best, mean } from '../../lib/ordinal/math/numbers';
import { readRows, toCanvas, type Draw } from './data';

export async function trainAndJudge(
  { set, from, rows: count, judged }: Draw,
  backend: string,
): Promise<{ mae: number; seconds: number }> {
  const rows = (await readRows(`${set}/train.zip`, from + count)).slice(from);
  const labels = [...new Set(rows.map(({ columns }) => columns.label))];

  const started = performance.now();
  setWasmPaths('/sdk/');
  if (!(await tf.setBackend(backend))) throw new Error(`The ${backend} back end does not start.`);
  const model = await createTeachable(
    { tfjsVersion: tf.version.tfjs },
    { checkpointUrl: '/data/teachable-machine/model.json', trainingLayer: 'out_relu' },
  );
  model.setLabels(labels);
  model.setSeed('0');
  const canvas = document.createElement('canvas');
  canvas.getContext('2d', { willReadFrequently: true });
  for (const { columns, image } of rows) {
    await model.addExample(labels.indexOf(columns.label), cropTo(await toCanvas(image), IMAGE_SIZE, false, canvas));
  }
  await model.train({ denseUnits: 100, epochs: 50, learningRate: 0.001, batchSize: 16 });
  const seconds = (performance.now() - started) / 1000;

  const errors: number[] = [];
  for (const { columns, image } of await readRows(`${set}/val.zip`, judged)) {
    const { className } = best(await model.predict(await toCanvas(image)), ({ probability }) => -probability);
    errors.push(Math.abs(Number(className) - Number(columns.label)));
  }
  return { mae: mean(errors), seconds };
}
