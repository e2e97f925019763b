/** One fine-tuning step of the `standard` effort, on pictures of noise: by Rung, and by TensorFlow.js's stock layers. */
import type { SymbolicTensor } from '@tensorflow/tfjs';
import { BLOCKS, FEATURE_COUNT } from '../ordinal/models/mobilenet-v2';
import { range } from '../ordinal/math/numbers';
import { around, seeded } from '../ordinal/math/random';
import { startDevice } from '../ordinal/backends/device';
import { Tail } from '../ordinal/models/tail';
import { fetchBackbone } from '../ordinal/files/built-in';
import { objectiveOf } from '../ordinal/training/head/objective';
import { RECIPES, type Tuning } from '../ordinal/training/recipe';
import { startHead, TuningHead } from '../ordinal/training/tuning-head';

const [PICTURES, LEVELS, STEP_SIZE] = [16, 5, 1e-4];
const { inputSize: SIDE } = RECIPES.standard;
const { firstBlock } = RECIPES.standard.tuning as Tuning;
const random = seeded(1);
const values = new Float32Array(PICTURES * SIDE * SIDE * 3).map(() => around(random, 1));
const levels = range(PICTURES).map((i) => i % LEVELS);

/** Takes so many steps, and returns when the device has finished them. */
export type Trainer = (steps: number) => Promise<void>;

/** `assets` is the address of the built site. */
export async function ourTrainer(backend: 'webgl' | 'wasm', assets: string): Promise<Trainer> {
  const { kernels } = await startDevice(backend, `${assets}sdk/`);
  const tail = new Tail(kernels, await fetchBackbone(`${assets}models/`), firstBlock);
  const weights = new Float32Array(FEATURE_COUNT).map(() => around(random, 1e-3));
  const standard = { mean: weights.map(() => 1), deviation: weights.map(() => 1) };
  const head = new TuningHead(startHead(weights, 2), weights, standard, objectiveOf('mae', levels, LEVELS).slope);
  return async (steps) => {
    for (let step = 0; step < steps; step++) {
      const batch = { values, width: SIDE, height: SIDE };
      tail.step(batch, STEP_SIZE, (features) => head.learn(features, levels, STEP_SIZE, random).byFeatures);
    }
    kernels.read(tail.network.layers[`block${firstBlock}.expand`]);
  };
}

/** The same blocks, frozen and trained alike, with the same pooling, on the stock WebGL back end. */
export async function stockTrainer(): Promise<Trainer> {
  const tf = await import('@tensorflow/tfjs');
  if (!(await tf.setBackend('webgl'))) throw new Error('The stock WebGL back end does not start.');
  const input = tf.input({ shape: [SIDE, SIDE, 3] });
  let map = input;
  const means = BLOCKS.map(({ hidden: filters, outputs, stride, residual }, index) => {
    const shared = { trainable: index >= firstBlock, padding: 'same' } as const;
    const window = index === 0 ? { kernelSize: 3, strides: 2 } : { kernelSize: 1 };
    const expanded = tf.layers.conv2d({ ...shared, ...window, filters, activation: 'relu6' }).apply(map);
    const hidden = tf.layers
      .depthwiseConv2d({ ...shared, kernelSize: 3, strides: stride, activation: 'relu6' })
      .apply(expanded);
    const projected = tf.layers.conv2d({ ...shared, kernelSize: 1, filters: outputs }).apply(hidden) as SymbolicTensor;
    map = residual ? (tf.layers.add().apply([map, projected]) as SymbolicTensor) : projected;
    return tf.layers.globalAveragePooling2d({}).apply(hidden) as SymbolicTensor;
  });
  const score = tf.layers.dense({ units: 1 }).apply(tf.layers.concatenate().apply(means)) as SymbolicTensor;
  const model = tf.model({ inputs: input, outputs: score });
  model.compile({ optimizer: tf.train.adam(STEP_SIZE), loss: 'meanSquaredError' });
  const [pictures, truths] = [tf.tensor(values, [PICTURES, SIDE, SIDE, 3]), tf.tensor(levels, [PICTURES, 1])];
  return async (steps) => {
    await model.fit(pictures, truths, { batchSize: PICTURES, epochs: steps, shuffle: false });
    await model.trainableWeights[0].read().data();
  };
}
