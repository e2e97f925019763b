/** One fine-tuning step of the `standard` effort, on pictures of noise: by Rung, and by TensorFlow.js's layers. */
import type { SymbolicTensor } from '@tensorflow/tfjs';
import { architectureOf, BUILT_IN_KIND, featureCountOf } from '../ordinal/models/backbone';
import { channelsOf, strideOf } from '../ordinal/models/graph';
import { range } from '../ordinal/math/numbers';
import { around, seeded } from '../ordinal/math/random';
import { startDevice } from '../ordinal/backends/device';
import { TrainableLayers } from '../ordinal/models/trainable-layers';
import { fetchBackbone } from '../ordinal/files/built-in';
import { objectiveOf } from '../ordinal/training/head/objective';
import { RECIPES, type Tuning } from '../ordinal/training/recipe';
import { startHead, TuningHead } from '../ordinal/training/tuning-head';

const PICTURES = 16;
const LEVELS = 5;
const STEP_SIZE = 1e-4;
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
  const backbone = await fetchBackbone(`${assets}models/`);
  const trainable = new TrainableLayers(kernels, backbone, firstBlock);
  const weights = new Float32Array(featureCountOf(backbone)).map(() => around(random, 1e-3));
  const standard = { mean: weights.map(() => 1), deviation: weights.map(() => 1) };
  const head = new TuningHead(startHead(weights, 2), weights, standard, objectiveOf('mae', levels, LEVELS).slope);
  return async (steps) => {
    for (let step = 0; step < steps; step++) {
      const batch = { values, width: SIDE, height: SIDE };
      await trainable.step(
        batch,
        STEP_SIZE,
        (features) => head.learn(features, levels, STEP_SIZE, random).featureGradient,
      );
    }
    await kernels.read(trainable.network.weights[`block${firstBlock}.expand`]);
  };
}

/** The same blocks, frozen and trained alike, with the same pooling, on TensorFlow.js's WebGL back end. */
export async function tfjsTrainer(): Promise<Trainer> {
  const tf = await import('@tensorflow/tfjs');
  if (!(await tf.setBackend('webgl'))) throw new Error("TensorFlow.js's WebGL back end does not start.");
  const input = tf.input({ shape: [SIDE, SIDE, 3] });
  const { layers } = architectureOf({ kind: BUILT_IN_KIND });
  const maps = [input];
  for (const layer of layers) {
    const shared = {
      trainable: layer.block >= firstBlock,
      padding: 'same',
      kernelSize: layer.kind === 'pointwise' ? 1 : layer.shape[0],
      strides: strideOf(layer),
      activation: layer.relu ? 'relu6' : 'linear',
    } as const;
    const convolution =
      layer.kind === 'depthwise'
        ? tf.layers.depthwiseConv2d(shared)
        : tf.layers.conv2d({ ...shared, filters: channelsOf(layer) });
    const [from, shortcut] = layer.inputs.map((number) => maps[number]);
    const map = convolution.apply(from) as SymbolicTensor;
    maps[layer.output] = shortcut ? (tf.layers.add().apply([shortcut, map]) as SymbolicTensor) : map;
  }
  const means = layers
    .filter(({ pooled }) => pooled)
    .map(({ output }) => tf.layers.globalAveragePooling2d({}).apply(maps[output]) as SymbolicTensor);
  const score = tf.layers.dense({ units: 1 }).apply(tf.layers.concatenate().apply(means)) as SymbolicTensor;
  const model = tf.model({ inputs: input, outputs: score });
  model.compile({ optimizer: tf.train.adam(STEP_SIZE), loss: 'meanSquaredError' });
  const pictures = tf.tensor(values, [PICTURES, SIDE, SIDE, 3]);
  const truths = tf.tensor(levels, [PICTURES, 1]);
  return async (steps) => {
    await model.fit(pictures, truths, { batchSize: PICTURES, epochs: steps, shuffle: false });
    await model.trainableWeights[0].read().data();
  };
}
