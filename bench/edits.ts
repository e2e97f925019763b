/** Pictures as another camera or lamp would give them, by ImageMagick. They share no code with training's views. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Sample } from '../lib/ordinal';

const FOLDER = '.cache/edits';

export const EDITS = {
  'green cast': '-channel G -evaluate multiply 1.15 +channel',
  vignette: '-background black -vignette 0x60+0+0',
  overexposure: '-evaluate multiply 1.4',
  'motion blur': '-motion-blur 0x6+30',
  '4:3 frame': '-gravity center -crop 100x75%+0+0 +repage',
  '60% size': '-virtual-pixel edge -distort SRT 0.6,0',
  dim: '-evaluate multiply 0.65',
  warm: '-channel R -evaluate multiply 1.1 -channel B -evaluate multiply 0.78 +channel',
};
export type Edit = keyof typeof EDITS;

/** `set` names the samples, so that their edits are made once. */
export async function edited(set: string, samples: readonly Sample[], edit: Edit): Promise<Sample[]> {
  const folder = join(FOLDER, `${set} ${samples.length} ${edit.replace(/\W/g, '')}`);
  const names = samples.map((_, row) => `${row}.png`);
  if (!existsSync(folder)) {
    const unfinished = `${folder} unfinished`;
    rmSync(unfinished, { recursive: true, force: true });
    mkdirSync(unfinished, { recursive: true });
    for (const [row, { image }] of samples.entries())
      writeFileSync(
        join(unfinished, names[row]),
        await sharp(await image.arrayBuffer())
          .png({ compressionLevel: 0 })
          .toBuffer(),
      );
    execFileSync(
      'mogrify',
      ['-quality', '0', '-define', 'png:compression-level=0', '-depth', '8', ...EDITS[edit].split(' '), ...names],
      { cwd: unfinished },
    );
    renameSync(unfinished, folder);
  }
  return samples.map((sample, row) => ({
    ...sample,
    hash: undefined,
    image: new Blob([readFileSync(join(folder, names[row]))]),
  }));
}
