import * as tf from '@tensorflow/tfjs';
import { load } from '@tensorflow-models/mobilenet';
import { startDevice } from '../../lib/ordinal/backends/device';
import { FeatureNetwork } from '../../lib/ordinal/models/feature-network';
import { startTfjs } from '../../lib/ordinal/backends/wasm/tfjs-wasm';
import { readBackboneFile } from '../../lib/ordinal/files/backbone-file';
import { readDinoFile } from '../../lib/ordinal/files/dinov2-file';
import { readModelFile } from '../../lib/ordinal/files/model-file';
import { dot, interpolate, sum } from '../../lib/ordinal/math/numbers';
import { naturalThresholds } from '../../lib/ordinal/math/scale';
import { openDino } from '../../lib/ordinal/models/tfjs-dinov2';
import { blots } from './blots';
import { pattern } from './pattern';

export * from './library';

/** The features of the generated input by our own network, under the backbone in a file. */
export async function ownFeatures(file: Blob, side: number) {
  const { kernels } = await startDevice('wasm', '/sdk/');
  const network = new FeatureNetwork(kernels, await readBackboneFile(file, ''));
  return [...(await network.features({ width: side, height: side, values: pattern(side, side) }))];
}

export async function dinoFeatures(file: Blob, backend, width: number, height: number) {
  const network = await openDino((await startDevice(backend, '/sdk/')).kernels, await readDinoFile(file, ''));
  const features = await network.features({ width, height, values: pattern(width, height) });
  network.dispose();
  return [...features];
}

/** By how much a heat map's cells miss the score before φ, less that of the average picture. */
export async function heatGap(model) {
  const [{ image }] = await blots(1, { from: 902 });
  const { manifest, head, standard } = await readModelFile(await model.save(), '');
  const { thresholds } = manifest;
  const score = interpolate(
    naturalThresholds(thresholds.length + 1),
    thresholds,
    (await model.predict(image)).score,
    1,
  );
  return sum((await model.explain(image)).values) - (score - head.bias - dot(head.kernel, standard.mean));
}

/** The embedding of the same input by Google's package, from the graph at an address. */
export async function packageEmbedding(modelUrl: string) {
  await startTfjs('/sdk/');
  const network = await load({ version: 2, modelUrl, inputRange: [0, 255] });
  return [
    ...network
      .infer(
        tf.tensor3d(
          pattern(224, 224).map((value) => 127.5 * (value + 1)),
          [224, 224, 3],
        ),
        true,
      )
      .dataSync(),
  ];
}

export async function snippetScores(folder: string, pictures: Blob[], options = { cropped: true }) {
  await startTfjs('/sdk/');
  const predict = await (await import(`${folder}predict.js`)).load(tf, folder);
  const results = [];
  for (const picture of pictures) results.push(await predict(picture, options));
  return results;
}

export async function toBase64(blob: Blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(String(reader.result).split(',')[1])));
}

export function fromBase64(text: string) {
  return new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
}
