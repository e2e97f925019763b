/** `Operations` on TensorFlow.js's current back end. */
import * as tf from '@tensorflow/tfjs-core';
import { countTfjsTensors } from '../backends/tensors';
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
export function tfjsOperations(): Operations<tf.Tensor> & { dispose(): void } {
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
