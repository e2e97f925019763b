import { ADAM } from '../../lib/ordinal/math/adam';
import { featureCountOf } from '../../lib/ordinal/models/backbone';
import { dot, joined, range } from '../../lib/ordinal/math/numbers';
import { around, seeded } from '../../lib/ordinal/math/random';
import { readSafetensors } from '../../lib/ordinal/files/safetensors';
import { widen } from '../../lib/ordinal/math/float16';
import { startDevice } from '../../lib/ordinal/backends/device';
import { DetectorNetwork } from '../../lib/ordinal/models/detector';
import { FeatureNetwork } from '../../lib/ordinal/models/feature-network';
import { uploadWeights } from '../../lib/ordinal/models/network';
import { layerWeights } from '../../lib/ordinal/models/weights';
import { TrainableLayers } from '../../lib/ordinal/models/trainable-layers';
import { fetchBackbone } from '../../lib/ordinal/files/built-in';
import { pattern } from './pattern';

export async function features(backend, side) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const network = new FeatureNetwork(kernels, await fetchBackbone('/models/'));
  return [...(await network.features({ width: side, height: side, values: pattern(side, side) }))];
}

export async function detect(backend, name) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const file = readSafetensors(
    new Uint8Array(await (await fetch(`/models/blazeface-${name}.safetensors`)).arrayBuffer()),
    name,
  );
  const graph = JSON.parse(file.metadata.fusedGraph);
  const { geometry, logits } = await new DetectorNetwork(kernels, graph, file.weights).detect(
    pattern(graph.side, graph.side),
  );
  return { logits: [...logits], geometry: [...geometry].filter((_, i) => Math.floor(i / 16) % 16 === 0) };
}

/** For each weight tensor, the slope of a loss along its gradient: by backpropagation, and by finite differences. */
export async function slopes(backend, first) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const backbone = await fetchBackbone('/models/');
  const { weights } = backbone;
  // Halved four times, these sides are odd and even by turns, which is where padding goes wrong.
  const [width, height] = [80, 48];
  const batch = {
    width,
    height,
    values: Float32Array.from([0, 1, 2].flatMap((phase) => [...pattern(width, height, phase)])),
  };
  const random = seeded(1);
  const factors = new Float32Array(3 * featureCountOf(backbone)).map(() => around(random, 1));
  const trainable = new TrainableLayers(kernels, backbone, first);
  await trainable.step(batch, 0, () => factors);
  const { network } = trainable;
  const ratios = [];
  for (const [layer, planes] of Object.entries(await trainable.state())) {
    // After one step, Adam's first moment is a known share of the gradient.
    const gradients = layerWeights(
      weights,
      layer,
      planes.subarray(planes.length / 3).map((value) => value / (1 - ADAM.beta1)),
    );
    for (const [name, { values: gradient }] of Object.entries(gradients)) {
      const original = network.weights[layer];
      const lossAfter = async (size) => {
        const values = weights[name].values.map((value, i) => value + size * gradient[i]);
        network.weights[layer] = uploadWeights(kernels, { ...weights, [name]: { values } }, layer);
        const loss = dot(await network.features(batch), factors);
        network.weights[layer].dispose();
        return loss;
      };
      const step = 0.02 / dot(gradient, gradient);
      ratios.push({ name, ratio: ((await lossAfter(step)) - (await lossAfter(-step))) / 0.04 });
      network.weights[layer] = original;
    }
  }
  return ratios;
}

/** For each layer, a known share of a loss's gradient, on pictures as wide as an input can be. */
export async function gradients(backend) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const [width, height, pictures] = [560, 32, 5];
  const values = joined(range(pictures).map((phase) => pattern(width, height, phase)));
  const random = seeded(1);
  const trainable = new TrainableLayers(kernels, await fetchBackbone('/models/'), 1);
  await trainable.step({ width, height, values }, 0, (features) => features.map(() => around(random, 1)));
  const firstMoments = (planes) => planes.subarray(planes.length / 3, (2 * planes.length) / 3);
  return Object.fromEntries(
    Object.entries(await trainable.state()).map(([name, planes]) => [name, firstMoments(planes)]),
  );
}

export { kernelErrors } from './kernels';

/** Every finite float16 pattern, in two parts and with zeros after them: those that WASM widens to another value. */
export async function wronglyWidened() {
  const { kernels } = await startDevice('wasm', '/sdk/');
  const parts = [0, 0x8000].map((sign) => new Uint16Array(0x7c00).map((_, bits) => sign + bits));
  const found = await kernels.read(kernels.uploadHalves(parts, [3, 0x7c00]));
  const patterns = [...parts[0], ...parts[1], ...new Uint16Array(0x7c00)];
  const expected = widen(Uint16Array.from(patterns));
  return patterns.filter((_, i) => !Object.is(found[i], expected[i]));
}
