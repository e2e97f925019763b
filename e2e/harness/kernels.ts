import '@tensorflow/tfjs';
import * as tf from '@tensorflow/tfjs-core';
import { around, seeded } from '../../lib/ordinal/math/random';
import { startDevice } from '../../lib/ordinal/backends/device';
import { LINEAR, RELU6 } from '../../lib/ordinal/backends/kernels';
import { DeviceMatrix } from '../../lib/ordinal/backends/matrix';

/** Pictures, height, width and stride. They fill one, two, four and eight layers of a texture, and leave some part empty. */
const CASES = [
  [1, 5, 6, 1],
  [2, 4, 5, 1],
  [3, 4, 8, 2],
  [5, 5, 7, 2],
  [9, 9, 8, 2],
  [14, 3, 2, 1],
];
/** Neither is a whole number of the product's panels. */
const [INPUTS, OUTPUTS] = [12, 20];

/** Each kernel against TensorFlow.js's operations and gradients on the processor: the largest difference. */
export async function kernelErrors(backend) {
  const { kernels } = await startDevice(backend, '/sdk/');
  await tf.setBackend('cpu');
  const random = seeded(2);
  const any = (...shape) =>
    tf.tensor(
      new Float32Array(shape.reduce((a, b) => a * b)).map(() => around(random, 1)),
      shape,
    );
  // Some values lie beyond each limit of ReLU6.
  const anyMap = (...shape) =>
    any(...shape)
      .mul(5)
      .add(3);
  const ours = (tensor) => kernels.upload(tensor.dataSync(), tensor.shape);
  const reads = [];
  const compare = (name, result, tfjs) =>
    reads.push([name, result instanceof Promise ? result : kernels.read(result), tfjs.dataSync()]);
  const convolution = (size, stride) => (map, layer) => {
    const [kernel, bias] = tf.split(layer, [layer.shape[0] - 1, 1]);
    return tf.conv2d(map, kernel.reshape([size, size, map.shape[3], -1]), stride, 'same').add(bias);
  };
  const pointwise = convolution(1, 1);

  function compareLearning(name, forward, map, by, layer, learn) {
    const [first, second, rates] = [any(...layer.shape), any(...layer.shape).abs(), any(1, layer.shape[1])];
    const gradient = tf.grad((weights) => forward(map, weights))(layer, by);
    const [m, v] = [first.mul(0.9).add(gradient.mul(0.1)), second.mul(0.999).add(gradient.square().mul(0.001))];
    const allRates = tf.concat([rates.tile([layer.shape[0] - 1, 1]), tf.onesLike(rates)]);
    compare(
      name,
      learn(ours(tf.stack([layer, first, second])), { size: 0.5, rates: ours(rates) }),
      tf.stack([layer.sub(allRates.mul(0.5).mul(m).div(v.sqrt())), m, v]),
    );
  }

  for (const [pictures, height, width, stride] of CASES) {
    const map = anyMap(pictures, height, width, INPUTS);
    const open = map.greater(0).logicalAnd(map.less(6)).toFloat();
    for (const size of [3, 5]) {
      const [rgb, layer] = [any(pictures, height, width, 3), any(3 * size * size + 1, OUTPUTS)];
      compare('stem', kernels.stem(ours(rgb), ours(layer), size, RELU6), convolution(size, 2)(rgb, layer).relu6());
    }

    const [layer, by] = [any(INPUTS + 1, OUTPUTS), any(pictures, height, width, OUTPUTS)];
    const wide = map.pad([
      [0, 0],
      [0, 0],
      [0, 0],
      [0, OUTPUTS - INPUTS],
    ]);
    compare('pointwise', kernels.pointwise(ours(map), ours(layer), LINEAR), pointwise(map, layer));
    compare(
      'pointwise',
      kernels.pointwise(ours(map), ours(layer), RELU6, ours(map)),
      pointwise(map, layer).add(wide).relu6(),
    );
    const mapGradient = tf.grad((x) => pointwise(x, layer))(map, by);
    compare('pointwiseInputGradient', kernels.pointwiseInputGradient(ours(by), ours(layer)), mapGradient);
    compare(
      'pointwiseInputGradient',
      kernels.pointwiseInputGradient(ours(by), ours(layer), ours(map)),
      mapGradient.add(map),
    );
    compareLearning('pointwiseAdamStep', pointwise, map, by, layer, (state, step) =>
      kernels.pointwiseAdamStep(ours(map), ours(by), state, step),
    );

    const [before, means, after] = [any(pictures, 8), any(pictures, INPUTS), any(pictures, 4)];
    const columns = { matrix: ours(tf.concat([before, means, after], 1)), offset: 8 };
    const meansGradient = tf.grad((x) => x.mean([1, 2]))(map, means);
    const above = { outputGradient: ours(by), layer: ours(layer) };
    compare('poolInputGradient', kernels.poolInputGradient(ours(map), columns), meansGradient.mul(open));
    compare(
      'poolInputGradient',
      kernels.poolInputGradient(ours(map), columns, above),
      meansGradient.add(mapGradient).mul(open),
    );
    kernels.globalAveragePool(ours(map), columns);
    compare('globalAveragePool', columns.matrix, tf.concat([before, map.mean([1, 2]), after], 1));

    const depthwise = (x, weights) => {
      const [kernel, bias] = tf.split(weights, [9, 1]);
      return tf.depthwiseConv2d(x, kernel.reshape([3, 3, INPUTS, 1]), stride, 'same').add(bias);
    };
    const taps = any(10, INPUTS);
    const byHidden = any(...depthwise(map, taps).shape);
    compare('depthwise', kernels.depthwise(ours(map), ours(taps), stride, RELU6), depthwise(map, taps).relu6());
    compare(
      'depthwiseInputGradient',
      kernels.depthwiseInputGradient(ours(map), ours(byHidden), ours(taps), stride),
      tf
        .grad((x) => depthwise(x, taps))(map, byHidden)
        .mul(open),
    );
    compareLearning('depthwiseAdamStep', depthwise, map, byHidden, taps, (state, step) =>
      kernels.depthwiseAdamStep(ours(map), ours(byHidden), state, stride, step),
    );

    const large = any(pictures, 2 * height, 2 * width, INPUTS);
    const enlarged = tf.image.resizeBilinear(map, [2 * height, 2 * width], false, true);
    compare('maxPool', kernels.maxPool(ours(large)), tf.maxPool(large, 2, 2, 'same'));
    compare('upsampleAdd', kernels.upsampleAdd(ours(large), ours(map)), large.add(enlarged));

    // Longer than a block of the product, both ways.
    const [table, vectors, factors] = [any(261, 301), any(pictures, 301), any(pictures, 261)];
    const matrix = new DeviceMatrix(kernels, table.dataSync(), 261);
    compare('times', matrix.times(vectors.dataSync()), vectors.matMul(table, false, true));
    compare('combine', matrix.combine(factors.dataSync()), factors.matMul(table));
  }
  // Nothing was awaited until now, so each read must hold the numbers of the moment when it began.
  const errors = {};
  for (const [name, read, b] of reads) {
    const a = await read;
    const error =
      a.length === b.length ? Math.max(...b.map((value, i) => Math.abs(value - a[i]) / (1 + Math.abs(value)))) : 1;
    errors[name] = Math.max(errors[name] ?? 0, error);
  }
  return errors;
}
