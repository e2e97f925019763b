/** DINOv2 on TensorFlow.js's own operations, a picture at a time. */
import * as tf from '@tensorflow/tfjs-core';
import type { Kernels } from '../backends/kernels';
import { countTfjsTensors } from '../backends/tensors';
import { disposedOf } from '../math/errors';
import { joined, range } from '../math/numbers';
import { PATCH, type Batch, type DinoBackbone, type Extractor, type Grid } from './backbone';
import { dinoNetwork, type DinoNetwork } from './dinov2';
import type { Operations } from './operations';
import type { Weight } from './weights';

countTfjsTensors(() => tf.memory().numTensors);

function product(one: tf.Tensor, other: tf.Tensor): tf.Tensor {
  if (one.rank === 2 || tf.getBackend() !== 'wasm') return tf.matMul(one, other);
  // WASM multiplies single matrices with SIMD, and stacks of them without.
  const others = tf.unstack(other);
  return tf.stack(tf.unstack(one).map((matrix, i) => tf.matMul(matrix, others[i])));
}

/** Each constant is uploaded once, and stays until `dispose`. */
function tfjsOperations(): Operations<tf.Tensor> & { dispose(): void } {
  const constants = new Map<Weight, tf.Tensor>();
  return {
    constant(weight) {
      const tensor = constants.get(weight) ?? tf.keep(tf.tensor(weight.values, [...weight.shape]));
      constants.set(weight, tensor);
      return tensor;
    },
    add: tf.add,
    subtract: tf.sub,
    multiply: tf.mul,
    product,
    reshape: (tensor, shape) => tf.reshape(tensor, [...shape]),
    transpose: (tensor, order) => tf.transpose(tensor, [...order]),
    mean: (tensor, axis) => tf.mean(tensor, axis, true),
    inverseRoot: tf.rsqrt,
    erf: tf.erf,
    softmax: tf.softmax,
    rows: (tensor, start, count) => tf.slice(tensor, [0, start, 0], [-1, count, -1]),
    withZeroRow: (tensor) =>
      tf.pad(tensor, [
        [0, 0],
        [1, 0],
        [0, 0],
      ]),
    join: (matrices) => tf.concat([...matrices], 1),
    scoped: tf.tidy,
    dispose: () => tf.dispose([...constants.values()]),
  };
}

export async function openDino(kernels: Kernels, backbone: DinoBackbone): Promise<Extractor> {
  const checkDevice = await kernels.startTfjs();
  const ops = tfjsOperations();
  const networks: Record<string, DinoNetwork<tf.Tensor>> = {};
  let disposed = false;

  async function read(
    { values, width, height }: Batch,
    outputsOf: (network: DinoNetwork<tf.Tensor>, picture: tf.Tensor) => tf.Tensor[],
  ): Promise<Float32Array[]> {
    if (disposed) throw disposedOf();
    const network = (networks[`${width} ${height}`] ??= dinoNetwork(ops, backbone, { width, height }));
    const length = 3 * width * height;
    const outputs = range(values.length / length).flatMap((i) =>
      tf.tidy(() => outputsOf(network, tf.tensor(values.slice(i * length, (i + 1) * length), [1, height, width, 3]))),
    );
    try {
      return await Promise.all(outputs.map((output) => output.data<'float32'>())).finally(checkDevice);
    } finally {
      tf.dispose(outputs);
    }
  }

  const { channels } = backbone.shape;
  return {
    features: async (batch) => joined(await read(batch, (network, picture) => [network.features(picture)])),
    pooledMaps: async (batch) =>
      (await read(batch, (network, picture) => network.tokens(picture))).flatMap((tokens): Grid[] => [
        { width: 1, height: 1, values: tokens.subarray(0, channels) },
        { width: batch.width / PATCH, height: batch.height / PATCH, values: tokens.subarray(channels) },
      ]),
    dispose() {
      disposed = true;
      ops.dispose();
    },
  };
}
