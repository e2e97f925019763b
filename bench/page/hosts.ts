/** The browser's side of the comparison with Node. */
import { asFiles, readRows } from './data';
import { rung } from './rung';

export async function trainHere(set: string, count: number): Promise<string> {
  const { samples, scale } = await rung.readSamples(asFiles(await readRows(`${set}/train.zip`, count)));
  const model = await rung.train({ samples, scale, effort: 'quick', backend: 'wasm' });
  const bytes = new Uint8Array(await (await model.save()).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** Both are names under `/pages/`. */
export async function scoresOf(file: string, pictures: string[]): Promise<number[]> {
  const model = await rung.loadModel(`/pages/${file}`, { backend: 'wasm' });
  const named = pictures.map((name) => ({ name, image: async () => (await fetch(`/pages/${name}`)).blob() }));
  const scores: number[] = [];
  for await (const { predictions } of rung.grade(model, named)) scores.push(predictions[0].score);
  return scores;
}
