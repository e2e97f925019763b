/** Human with its default detector, mesh and description models, and all else off. */
import { Human } from '@vladmandic/human';
import { guessAll, type Guessed } from './ages';
import type { Reader } from './camera';
import { toCanvas } from './data';

const OFF = { enabled: false };

/** With `video`, it keeps its default caches: for some seconds, it repeats the age and only follows the mesh. */
export async function openReader(backend: 'webgl' | 'wasm', video = true): Promise<Reader> {
  const human = new Human({
    backend,
    wasmPath: '/sdk/',
    modelBasePath: '/node_modules/@vladmandic/human/models/',
    ...(!video && { cacheSensitivity: 0 }),
    warmup: 'none',
    filter: OFF,
    face: { enabled: true, iris: OFF, emotion: OFF },
    body: OFF,
    hand: OFF,
    gesture: OFF,
  });
  await human.load();
  return async (frame) => {
    const { face, error } = await human.detect(frame);
    if (error) throw new Error(error);
    return face[0]?.age || undefined;
  };
}

export async function guessAges(path: string, rows: number, backend: 'webgl' | 'wasm'): Promise<Guessed[]> {
  const read = await openReader(backend, false);
  return guessAll(path, rows, async (image) => {
    const years = await read(await toCanvas(image));
    return years === undefined ? undefined : { years };
  });
}
