import { readModelFile } from '../../lib/ordinal/files/model-file';
import { fetchBackbone } from '../../lib/ordinal/files/built-in';
import { blots, scale } from './blots';

export * from './blots';
export { readModelFile };
export { storedManifest } from '../../lib/ordinal/files/write-model';

const MODULE = '/sdk/rung.js';
export const rung = await import(MODULE);

/** A small, fast run. `samples` may be a count. */
export async function train({ samples = 30, ...options } = {}) {
  const list = typeof samples === 'number' ? await blots(samples) : samples;
  return rung.train({ samples: list, scale, effort: 'quick', inputSize: 64, backend: 'wasm', ...options });
}

export async function scores(model, count = 6) {
  const fresh = await blots(count, { from: 900 });
  return Promise.all(fresh.map(async ({ image }) => (await model.predict(image)).score));
}

export function refusal(work: Promise<unknown>) {
  return work.then(
    () => 'no refusal',
    (error) => (error instanceof rung.RungError ? `${error.code}: ${error.message}` : `not ours: ${error}`),
  );
}

/** The names of the layers whose weights differ from the built-in MobileNet's. */
export async function changedLayers(model) {
  const [{ backbone }, builtIn] = [await readModelFile(await model.save(), ''), await fetchBackbone('/models/')];
  return Object.keys(backbone.weights).filter((name) =>
    backbone.weights[name].values.some((value, i) => value !== builtIn.weights[name].values[i]),
  );
}

export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
export const toBase64 = (bytes: ArrayBuffer) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''));
