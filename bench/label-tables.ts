/** The time and memory of long label tables, beside Papa Parse alone, after a build: `tsx bench/label-tables.ts`. */
import { execFileSync } from 'node:child_process';
import Papa from 'papaparse';
import sharp from 'sharp';
import { range } from '../lib/ordinal/math/numbers';
import { rung } from '../scripts/testing/node-library';
import { table } from './table';

const PICTURES = 1000;

/** Each reading has a process of its own, so that the peak of memory is its own. */
async function readOnce(reader: string, rows: number, names: number): Promise<void> {
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'grey' } })
    .png()
    .toBuffer();
  const pictures = range(PICTURES).map((i) => new File([png], `img_${i}.png`));
  const lines = range(rows).map((i) => `img_${i % names}.png,${1 + ((i + Math.floor(i / names)) % 5)},r${i % 17}\n`);
  const labels = new File([`file,label,rater\n${lines.splice(0).join('')}`], 'labels.csv');
  const started = performance.now();
  if (reader === 'rung') await rung.readSamples([...pictures, labels]);
  else Papa.parse(await labels.text());
  console.log(`${((performance.now() - started) / 1000).toFixed(1)} s, ${process.resourceUsage().maxRSS >> 10} MB`);
}

function measured(...parameters: (string | number)[]): string {
  return execFileSync(process.execPath, [...process.execArgv, process.argv[1], ...parameters.map(String)])
    .toString()
    .trim();
}

const [reader, ...sizes] = process.argv.slice(2);
if (reader) await readOnce(reader, Number(sizes[0]), Number(sizes[1]));
else {
  const row = table(`A table for ${PICTURES} pictures`, [
    'rows',
    'Papa Parse alone',
    'a row a file',
    'many rows a picture',
  ]);
  for (const rows of [100_000, 1_000_000, 1_999_000])
    row(rows, measured('papa', rows, rows), measured('rung', rows, rows), measured('rung', rows, PICTURES));
}
