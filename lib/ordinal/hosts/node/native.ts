/** Networks as native code, by the optional package onnxruntime-node. */
import type * as Runtime from 'onnxruntime-web';
import { messageOf, RungError } from '../../math/errors';
import type { Extractor } from '../../models/backbone';
import { requireBeside } from './package';

const PACKAGE = 'onnxruntime-node';

export function prepareNative(): void {
  // It would report its use to its makers. A worker's `process.env` is only a copy, which native code does not read.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    requireBeside(PACKAGE);
  } catch (cause) {
    const way = `Run "npm install --ignore-scripts ${PACKAGE}" where Rung is installed`;
    throw new RungError('backend', `Native grading needs ${PACKAGE}: ${messageOf(cause).split('\n')[0]}. ${way}.`, {
      cause,
    });
  }
}

export async function startNative(onnx: Uint8Array): Promise<Extractor> {
  const { InferenceSession, Tensor } = requireBeside(PACKAGE) as typeof Runtime;
  // Each core has a worker of its own.
  const session = await InferenceSession.create(onnx, { intraOpNumThreads: 1 });
  return {
    async features({ values, width, height }) {
      const image = new Tensor(values.slice(), [values.length / (3 * width * height), height, width, 3]);
      return (await session.run({ image })).features.data as Float32Array;
    },
    dispose: () => void session.release(),
  };
}
