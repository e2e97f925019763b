/**
 * The peer of `rung grade` in JavaScript: `node onnx-peer.js EXPORT THREADS PICTURE…`. It runs our ONNX export on
 * onnxruntime-web, while sharp decodes and resizes the next pictures on its own threads. It prints as predict.py does.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import sharp from 'sharp';

const BATCH = 4;

const [folder, threads, ...paths] = process.argv.slice(2);
const { width, height } = JSON.parse(readFileSync(join(folder, 'rung.json'), 'utf8')) as Record<string, number>;
env.wasm.numThreads = Number(threads);
sharp.cache(false);
const session = await InferenceSession.create(readFileSync(join(folder, 'model.onnx')));

function prepare(start: number): Promise<Buffer[]> {
  return Promise.all(
    paths
      .slice(start, start + BATCH)
      .map((path) =>
        sharp(path, { autoOrient: true })
          .resize(width, height, { fit: 'fill', kernel: 'linear' })
          .flatten({ background: 'white' })
          .raw()
          .toBuffer(),
      ),
  );
}

let next = prepare(0);
for (let start = 0; start < paths.length; start += BATCH) {
  const pictures = await next;
  next = prepare(start + BATCH);
  const image = new Tensor(new Float32Array(Buffer.concat(pictures)), [pictures.length, height, width, 3]);
  const { score } = await session.run({ image }, ['score']);
  console.log(pictures.map((_, i) => JSON.stringify({ file: paths[start + i], score: score.data[i] })).join('\n'));
}
await session.release();
