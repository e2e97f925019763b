/** Human with its default detector, mesh and description models, and all else off. */
import { Human } from '@vladmandic/human';
import { guessAll, type Guessed } from './ages';
import { toCanvas } from './data';

const OFF = { enabled: false };

export async function guessAges(path: string, rows: number, backend: 'webgl' | 'wasm'): Promise<Guessed[]> {
  const human = new Human({
    backend,
    wasmPath: '/sdk/',
    modelBasePath: '/node_modules/@vladmandic/human/models/',
    // Its cache is for video: it would answer a picture from the one before.
    cacheSensitivity: 0,
    warmup: 'none',
    filter: OFF,
    face: { enabled: true, iris: OFF, emotion: OFF },
    body: OFF,
    hand: OFF,
    gesture: OFF,
  });
  await human.load();
  return guessAll(path, rows, async (image) => {
    const { face, error } = await human.detect(await toCanvas(image));
    if (error) throw new Error(error);
    return face[0]?.age ? { years: face[0].age } : undefined;
  });
}
