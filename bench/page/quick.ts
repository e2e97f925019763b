/** The time from files to a `quick` model. */
import { asFiles, readRows, type Row } from './data';
import { rung } from './rung';

const MORE = 10;

async function secondsToModel(files: File[], backend: 'webgl' | 'wasm', workspace?: string): Promise<number> {
  const started = performance.now();
  const { samples, scale } = await rung.readSamples(files);
  (await rung.train({ samples, scale, effort: 'quick', backend, workspace })).dispose();
  return (performance.now() - started) / 1000;
}

/** The run goes on until the tab is closed. */
export async function secondsToFirstModel(set: string, count: number, backend: 'webgl' | 'wasm'): Promise<number> {
  const files = asFiles(await readRows(`${set}/train.zip`, count));
  const started = performance.now();
  const { samples, scale } = await rung.readSamples(files);
  await new Promise((onQuickModel, reject) => rung.train({ samples, scale, backend, onQuickModel }).catch(reject));
  return (performance.now() - started) / 1000;
}

/** As in the studio, the first run keeps its features, and the second has ten more pictures. */
export async function trainTwice(set: string, count: number, backend: 'webgl' | 'wasm'): Promise<number[]> {
  // Short of rows, the first run does without the ten.
  const rows = await readRows(`${set}/train.zip`, count + MORE);
  const first = await secondsToModel(asFiles(rows.slice(0, -MORE)), backend, 'bench');
  return [first, await secondsToModel(asFiles(rows), backend, 'bench')];
}

export async function trainOnFairFace(count: number, backend: 'webgl' | 'wasm'): Promise<number> {
  const rows: Row[] = [];
  for (let part = 0; rows.length < count; part++)
    rows.push(...(await readRows(`fairface/train-${part}.zip`, count - rows.length)));
  return secondsToModel(asFiles(rows), backend);
}

/** The seconds to a model on WASM, with so many workers or the default, and a score for each picture. */
export async function trainOnWorkers(
  set: string,
  count: number,
  jobs?: number,
): Promise<{ seconds: number; scores: string }> {
  const files = asFiles(await readRows(`${set}/train.zip`, count));
  const started = performance.now();
  const { samples, scale } = await rung.readSamples(files);
  const model = await rung.train({ samples, scale, effort: 'quick', backend: 'wasm', jobs: jobs ?? undefined });
  return { seconds: (performance.now() - started) / 1000, scores: JSON.stringify(model.details?.scores) };
}
