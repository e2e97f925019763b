/** How far the browser's and Node's answers lie apart, for a model from each, on the same files. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { rung } from '../scripts/testing/node-library';
import type { Browser } from './browser';
import type * as Page from './page/hosts';
import type { Settings } from './settings';
import { table } from './table';

/** Each format's ending, and its width if it is enlarged. Only a few are, as that takes long. */
const FORMATS: Record<string, { ending: string; width?: number; most?: number }> = {
  jpeg: { ending: 'jpeg' },
  png: { ending: 'png' },
  webp: { ending: 'webp' },
  'large jpeg': { ending: 'jpeg', width: 4000, most: 20 },
};

export async function benchHosts(browser: Browser, { sets, rows, judged }: Settings, data: string): Promise<void> {
  const row = table('Chromium beside Node', [
    'set',
    'trained in',
    'format',
    'pictures',
    'largest difference',
    'same level',
  ]);
  const at = (name: string): string => join(browser.folder, name);
  for (const set of sets) {
    const { samples, scale } = await rung.readSamples([join(data, set, 'train.zip')]);
    const trained = await rung.train({ samples: samples.slice(0, rows), scale, effort: 'quick' });
    await writeFile(at('Node.rung'), Buffer.from(await (await trained.save()).arrayBuffer()));
    await writeFile(
      at('Chromium.rung'),
      await browser.run<typeof Page, 'trainHere'>('hosts', 'trainHere', set, rows),
      'base64',
    );
    const pictures = (await rung.readSamples([join(data, set, 'val.zip')])).samples.slice(0, judged);
    for (const [format, { ending, width, most }] of Object.entries(FORMATS)) {
      const names = pictures.slice(0, most).map((_, i) => `${i}.${ending}`);
      for (const [i, name] of names.entries())
        await sharp(await pictures[i].image.arrayBuffer())
          .resize(width)
          .toFile(at(name));
      for (const host of ['Node', 'Chromium']) {
        const there = await browser.run<typeof Page, 'scoresOf'>('hosts', 'scoresOf', `${host}.rung`, names);
        const model = await rung.loadModel(at(`${host}.rung`));
        let done = 0;
        let largest = 0;
        let same = 0;
        for await (const { predictions } of rung.grade(
          model,
          names.map((name) => ({ name, image: at(name) })),
        )) {
          const score = there[done++];
          largest = Math.max(largest, Math.abs(predictions[0].score - score));
          same += Number(predictions[0].level === rung.levelOf(score, model.scale.levels.length));
        }
        model.dispose();
        row(set, host, format, done, largest.toExponential(1), `${((100 * same) / done).toFixed(1)}%`);
      }
    }
  }
}
