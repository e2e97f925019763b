/** `npm run bench -- <data folder> [suite …] [options]`. See docs/benchmarks.md. */
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Effort } from '../lib/ordinal';
import { benchAge } from './age';
import { openBrowser, type Browser } from './browser';
import { benchCamera, benchCold, benchLeaks } from './camera';
import { benchFew } from './few';
import { benchBands, benchBursts } from './honesty';
import { benchHosts } from './hosts';
import { benchLimits, benchPhotos } from './limits';
import { benchMethod } from './method';
import { benchRealPhotos } from './real-photos';
import { benchSelfTest } from './self-test';
import type { Settings } from './settings';
import { benchPool, benchQuick, benchScale, benchStep } from './speed';
import { benchTraining } from './training';
import { benchTrust } from './trust';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    site: { type: 'string', default: 'out' },
    sets: { type: 'string', default: 'avocado,coffee,appa' },
    efforts: { type: 'string', default: 'quick,standard' },
    rows: { type: 'string', default: '1000' },
    judged: { type: 'string', default: '100000' },
    backend: { type: 'string', default: 'webgl' },
    judge: { type: 'string', default: 'wasm' },
    backbone: { type: 'string', default: 'general' },
    starts: { type: 'string', default: '40' },
    alone: { type: 'boolean', default: false },
  },
});
const settings: Settings = {
  sets: values.sets.split(','),
  efforts: values.efforts.split(',').filter(Boolean) as Effort[],
  rows: Number(values.rows),
  judged: Number(values.judged),
  backend: values.backend as Settings['backend'],
  judge: values.judge as Settings['judge'],
  backbone: values.backbone as Settings['backbone'],
  alone: values.alone,
  site: values.site,
  starts: Number(values.starts),
};
const suites = {
  training: benchTraining,
  few: benchFew,
  method: benchMethod,
  age: benchAge,
  trust: benchTrust,
  bursts: benchBursts,
  bands: benchBands,
  quick: benchQuick,
  pool: benchPool,
  hosts: (browser: Browser, chosen: Settings) => benchHosts(browser, chosen, data),
  step: benchStep,
  scale: benchScale,
  camera: benchCamera,
  cold: benchCold,
  'self-test': benchSelfTest,
  leaks: benchLeaks,
  limits: benchLimits,
  photos: benchPhotos,
  'real-photos': benchRealPhotos,
};

const [data = '../shared/data', ...chosen] = positionals;
const unknown = chosen.find((name) => !(name in suites));
if (!existsSync(data) || unknown) {
  console.error(unknown ? `"${unknown}" is no suite.` : `${data} does not exist.`);
  console.error(`Usage: npm run bench -- <data folder> [${Object.keys(suites).join(' | ')}] [options]`);
  process.exit(2);
}
const browser = await openBrowser(values.site, data);
try {
  for (const [name, suite] of Object.entries(suites)) {
    if (chosen.length === 0 || chosen.includes(name)) await suite(browser, settings);
  }
} finally {
  await browser.close();
}
