/** TensorFlow.js's MobileNets, run by Google's own package as frozen extractors. */
import { load, type MobileNet, type ModelConfig } from '@tensorflow-models/mobilenet';
import type { GraphModel } from '@tensorflow/tfjs-converter';
import type { Kernels } from '../backends/kernels';
import { countTfjsTensors } from '../backends/tensors';
import { disposedOf, messageOf, refuse, RungError } from '../math/errors';
import { joined, range } from '../math/numbers';
import type { StockSource } from '../math/types';
import { TFJS_KIND, TFJS_SIDE, type Extractor, type MainBackbone, type TfjsGraph } from './backbone';
import * as tf from '@tensorflow/tfjs-core';

/** The package keeps these out of its types, and has no other way to save or to free a model. */
type Loaded = MobileNet & { model: GraphModel; inputMin: number; inputMax: number };

countTfjsTensors(() => tf.memory().numTensors);

function embeddingLength(network: Loaded): number {
  return tf.tidy(() => network.infer(tf.zeros([TFJS_SIDE, TFJS_SIDE, 3]), true).size);
}

/** Where the package looks for a MobileNet that is asked for by version and width. */
function addressOf({ version, alpha = 1, url }: StockSource): string {
  const width = alpha.toFixed(2).replace('.', '');
  return url ?? `https://tfhub.dev/google/imagenet/mobilenet_v${version}_${width}_224/classification/${version}`;
}

export async function fetchMobileNet(kernels: Kernels, source: StockSource): Promise<MainBackbone> {
  await kernels.startTfjs();
  // Google's own graphs take 0 to 1.
  const { version, url, inputRange = url ? undefined : [0, 1] } = source;
  let network: Loaded | undefined;
  try {
    // The package's own requests would tell the host which page asks.
    const modelUrl = tf.io.http(url || `${addressOf(source)}/model.json?tfjs-format=file`, {
      requestInit: { referrerPolicy: 'same-origin' },
    });
    network = (await load({ version, modelUrl, inputRange })) as Loaded;
    let saved: tf.io.ModelArtifacts = {};
    await network.model.save(
      tf.io.withSaveHandler(async (artifacts) => {
        saved = artifacts;
        return { modelArtifactsInfo: tf.io.getModelArtifactsInfoForJSON(artifacts) };
      }),
    );
    const graph: TfjsGraph = {
      version,
      inputRange: [network.inputMin, network.inputMax],
      featureCount: embeddingLength(network),
      topology: saved.modelTopology as TfjsGraph['topology'],
      signature: saved.signature,
      weightSpecs: (saved.weightSpecs ?? []).map((spec) => ({ ...spec })),
      weightData: new Uint8Array(tf.io.CompositeArrayBuffer.join(saved.weightData)),
    };
    return { kind: TFJS_KIND, graph };
  } catch (error) {
    const way = 'Check the address, the version and the connection';
    throw new RungError('download', `Cannot load a MobileNet from ${addressOf(source)}: ${messageOf(error)} ${way}.`);
  } finally {
    network?.model.dispose();
  }
}

export async function openMobileNet(kernels: Kernels, graph: TfjsGraph): Promise<Extractor> {
  const { version, inputRange, featureCount } = graph;
  const modelUrl: ModelConfig['modelUrl'] = tf.io.fromMemory({
    modelTopology: graph.topology,
    signature: graph.signature,
    weightSpecs: graph.weightSpecs as unknown as tf.io.WeightsManifestEntry[],
    weightData: new Uint8Array(graph.weightData).buffer,
  });
  const checkDevice = await kernels.startTfjs();
  let network: Loaded;
  try {
    network = (await load({ version, modelUrl, inputRange })) as Loaded;
    if (embeddingLength(network) !== featureCount) throw new Error(`its embedding is not ${featureCount} long`);
  } catch (error) {
    refuse(`The model's TensorFlow.js MobileNet is damaged: ${messageOf(error)}. Get a fresh copy.`);
  }
  const length = 3 * TFJS_SIDE ** 2;
  let disposed = false;
  /** The package takes bytes, and one picture at a time. */
  async function embed(picture: Float32Array): Promise<Float32Array> {
    if (disposed) throw disposedOf();
    const bytes = picture.map((value) => 127.5 * (value + 1));
    const embedding = tf.tidy(() => network.infer(tf.tensor3d(bytes, [TFJS_SIDE, TFJS_SIDE, 3]), true));
    try {
      return await embedding.data<'float32'>();
    } finally {
      embedding.dispose();
    }
  }
  return {
    async features({ values }) {
      const pictures = range(values.length / length).map((i) => values.subarray(i * length, (i + 1) * length));
      return joined(await Promise.all(pictures.map(embed)).finally(checkDevice));
    },
    dispose() {
      disposed = true;
      network.model.dispose();
    },
  };
}
