import * as tf from '@tensorflow/tfjs-core';
import { FEATURE_COUNT } from '../../lib/ordinal/core/mobilenet';
import { dot } from '../../lib/ordinal/core/numbers';
import { around, seeded } from '../../lib/ordinal/core/random';
import { readSafetensors } from '../../lib/ordinal/formats/safetensors';
import { startDevice } from '../../lib/ordinal/network/backend';
import { DetectorNetwork } from '../../lib/ordinal/network/detector';
import { weightGradients } from '../../lib/ordinal/network/gradients';
import { MobileNet } from '../../lib/ordinal/network/mobilenet';
import { fetchBackbone } from '../../lib/ordinal/predicting/built-in';
import { pattern } from './pattern';

export async function features(backend, side) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const network = new MobileNet(kernels, await fetchBackbone('/models/'));
  return [...network.features({ width: side, height: side, values: pattern(side, side) })];
}

export async function detect(backend, name) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const file = readSafetensors(
    new Uint8Array(await (await fetch(`/models/blazeface-${name}.safetensors`)).arrayBuffer()),
    name,
  );
  const graph = JSON.parse(file.metadata.graph);
  const { geometry, logits } = new DetectorNetwork(kernels, graph, file.weights).run(pattern(graph.side, graph.side));
  return { logits: [...logits], geometry: [...geometry].filter((_, i) => Math.floor(i / 16) % 16 === 0) };
}

/** For each weight tensor, the slope of a loss along its gradient: by backpropagation, and by finite differences. */
export async function slopes(backend, first) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const network = new MobileNet(kernels, await fetchBackbone('/models/'));
  // Halved four times, these sides are odd and even by turns, which is where padding goes wrong.
  const [width, height] = [80, 48];
  const batch = {
    width,
    height,
    values: Float32Array.from([0, 1, 2].flatMap((phase) => [...pattern(width, height, phase)])),
  };
  const random = seeded(1);
  const factors = new Float32Array(3 * FEATURE_COUNT).map(() => around(random, 1));
  const gradients = weightGradients(network, first, batch, () => factors);
  return Object.entries(gradients).map(([name, tensor]) => {
    const gradient = kernels.read(tensor);
    const original = network.tensor(name);
    const weights = kernels.read(original);
    const step = 0.02 / dot(gradient, gradient);
    const [up, down] = [step, -step].map((size) => {
      const moved = tf.tensor(
        weights.map((value, i) => value + size * gradient[i]),
        original.shape,
      );
      network.tensors.set(name, moved);
      const loss = dot(network.features(batch), factors);
      moved.dispose();
      return loss;
    });
    network.tensors.set(name, original);
    return { name, ratio: (up - down) / 0.04 };
  });
}

/** Each kernel of ours against the same thing from stock operations: the largest difference. */
export async function kernelErrors(backend) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const random = seeded(2);
  const tensor = (...shape) =>
    tf.tensor(
      new Float32Array(shape.reduce((a, b) => a * b)).map(() => 3 + around(random, 4)),
      shape,
    );
  const errors = {};
  const compare = (name, ours, stock) => {
    const [a, b] = [ours.dataSync(), stock.dataSync()];
    const error =
      a.length === b.length ? Math.max(...b.map((value, i) => Math.abs(value - a[i]) / (1 + Math.abs(value)))) : 1;
    errors[name] = Math.max(errors[name] ?? 0, error);
  };
  for (const [height, width, stride] of [
    [5, 6, 1],
    [4, 5, 1],
    [4, 8, 2],
    [5, 7, 2],
    [3, 6, 2],
  ]) {
    const [input, taps] = [tensor(3, height, width, 8), tensor(3, 3, 8, 1)];
    const by = tensor(3, Math.ceil(height / stride), Math.ceil(width / stride), 8);
    const open = tf.cast(tf.logicalAnd(tf.greater(input, 0), tf.less(input, 6)), 'float32');
    // The convolution is linear, so its gradient by one number is its response to that number alone.
    const responses = (like, apply) =>
      tf.tensor(
        Array.from({ length: like.size / 8 }, (_, at) => {
          const unit = tf.tensor(new Float32Array(like.size).fill(1, 8 * at, 8 * at + 8), like.shape);
          const [response, weights] = [apply(unit).dataSync(), by.dataSync()];
          return Array.from({ length: 8 }, (_, c) =>
            response.reduce((sum, value, i) => (i % 8 === c ? sum + value * weights[i] : sum), 0),
          );
        }).flat(),
        like.shape,
      );
    compare(
      'depthwiseKernelGradient',
      kernels.depthwiseKernelGradient(input, by, stride),
      responses(taps, (unit) => tf.depthwiseConv2d(input, unit, stride, 'same')),
    );
    compare(
      'depthwiseInputGradient',
      kernels.depthwiseInputGradient(input, taps, by, stride),
      tf.mul(
        open,
        responses(input, (unit) => tf.depthwiseConv2d(unit, taps, stride, 'same')),
      ),
    );
    compare('channelMeans', kernels.channelMeans(input), tf.mean(input, [1, 2]));
    compare('columnSums', kernels.columnSums(tf.reshape(input, [-1, 8])), tf.sum(input, [0, 1, 2]));
    const [byMap, byMeans] = [tensor(...input.shape), tensor(3, 8)];
    compare(
      'gate',
      kernels.gate(input, byMap, byMeans),
      tf.mul(open, tf.add(byMap, tf.div(tf.reshape(byMeans, [3, 1, 1, 8]), height * width))),
    );
  }
  const [weight, first, gradient, rates] = [0, 1, 2, 3].map(() => tensor(5, 8));
  const second = tf.abs(tensor(5, 8));
  const m = tf.add(tf.mul(first, 0.9), tf.mul(gradient, 0.1));
  const v = tf.add(tf.mul(second, 0.999), tf.mul(tf.square(gradient), 0.001));
  const next = kernels.adam({ weight, first, second }, gradient, rates, 0.5);
  compare(
    'adam',
    tf.stack([next.weight, next.first, next.second]),
    tf.stack([tf.sub(weight, tf.div(tf.mul(tf.mul(rates, 0.5), m), tf.sqrt(v))), m, v]),
  );
  return errors;
}
