/** Input past each limit, and how long its refusal takes. */
import CRC32 from 'crc-32';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { range } from '../../lib/ordinal/math/numbers';
import { rung } from './rung';

const MEGABYTE = new Blob([new Uint8Array(1_000_000)]);
const { LIMITS } = rung;

/** A large file that takes no memory, as its parts are all the same one. */
function padded(name: string, limit: number): File {
  return new File(new Array<Blob>(1 + limit / MEGABYTE.size).fill(MEGABYTE), name);
}

async function png(): Promise<Uint8Array<ArrayBuffer>> {
  const canvas = new OffscreenCanvas(4, 4);
  canvas.getContext('2d');
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** readSamples lists a file that it refuses as a problem. */
function reading(files: File | File[]): () => Promise<void> {
  return async () => {
    const [problem] = (await rung.readSamples([files].flat())).problems;
    if (problem) throw new Error(problem.message);
  };
}

/** Each makes its input, and gives the call that must refuse it. */
const CASES: Record<string, () => Promise<() => Promise<unknown>>> = {
  async 'a header that claims a billion pixels'() {
    const bytes = await png();
    const view = new DataView(bytes.buffer);
    view.setUint32(16, 40_000);
    view.setUint32(20, 25_000);
    view.setInt32(29, CRC32.buf(bytes.subarray(12, 29)));
    return reading(new File([bytes], 'huge.png'));
  },
  'a picture of 101 MB': async () => reading(padded('large.jpg', LIMITS.pictureBytes)),
  'a table of 51 MB': async () => reading(padded('labels.csv', LIMITS.tableBytes)),
  async 'a zip bomb'() {
    const zip = zipSync({ 'bomb.png': new Uint8Array(LIMITS.pictureBytes + 1) }, { level: 1 });
    return reading(new File([zip as Uint8Array<ArrayBuffer>], 'bomb.zip'));
  },
  '100,001 files': async () => reading(range(LIMITS.samples + 1).map((i) => new File([], `${i}.png`))),
  'a zip of 100,001 pictures': async () =>
    reading(new File([await (await fetch('/pages/crowd.zip')).blob()], 'crowd.zip')),
  async '257 levels'() {
    const image = new Blob([await png()]);
    const levels = range(LIMITS.levels + 1);
    const scale = { levels: levels.map((level) => ({ label: String(level) })) };
    return () => rung.train({ scale, samples: levels.map((level) => ({ name: '', image, level })) });
  },
  'a model file of 201 MB': async () => () => rung.loadModel(padded('large.rung', LIMITS.modelBytes)),
  async 'a model with absurd shapes'() {
    const entries = unzipSync(new Uint8Array(await (await fetch('/models/age.rung')).arrayBuffer()));
    const header = strToU8(
      JSON.stringify({ 'stem.kernel': { dtype: 'F32', shape: [1e6, 1e6], data_offsets: [0, 4e12] } }),
    );
    const weights = Uint8Array.of(header.length, 0, 0, 0, 0, 0, 0, 0, ...header);
    const zip = zipSync({ ...entries, 'weights.safetensors': weights });
    return () => rung.loadModel(new File([zip as Uint8Array<ArrayBuffer>], 'absurd.rung'));
  },
};

export async function timeRefusals(): Promise<[name: string, ms: number, message: string][]> {
  const results: [string, number, string][] = [];
  for (const [name, prepare] of Object.entries(CASES)) {
    const call = await prepare();
    const started = performance.now();
    const message = await call().then(() => 'NOT REFUSED', rung.messageOf);
    results.push([name, performance.now() - started, message]);
  }
  return results;
}
