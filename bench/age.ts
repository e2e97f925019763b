/** The age model beside face-api.js and Human, on the same pictures. */
import { mean, pick, rank } from '../lib/ordinal/math/numbers';
import { membersOf } from '../lib/ordinal/math/splits';
import type { Browser } from './browser';
import type * as Rung from './page/age';
import type { Guess, Guessed } from './page/ages';
import type { Settings } from './settings';
import { percent, table } from './table';

const GROUPS = ['0-2', '3-9', '10-19', '20-29', '30-39', '40-49', '50-59', '60-69', '70+'];
const STARTS = [3, 10, 20, 30, 40, 50, 60, 70];
const ALL = Number.MAX_SAFE_INTEGER;
const OLD = 65;
export const AGE_MODULES = { Rung: 'age', 'face-api.js': 'face-api', Human: 'human' };

type Found = Guessed & { guess: Guess };

function found(all: readonly Guessed[]): Found[] {
  return all.filter((each): each is Found => each.guess !== null);
}

function groupErrors(faces: readonly Found[]): number[] {
  return faces.map(({ columns, guess }) =>
    Math.abs((guess.level ?? rank(STARTS, guess.years)) - GROUPS.indexOf(columns.label)),
  );
}

function groupFigures(faces: readonly Found[]): string[] {
  const errors = groupErrors(faces);
  return [percent(mean(errors.map((error) => Number(error === 0)))), mean(errors).toFixed(3)];
}

function breakDown(faces: readonly Found[]): void {
  const row = table("Rung on FairFace's crops, by FairFace's labels", ['group', 'faces', 'accuracy', 'MAE in groups']);
  row('all', faces.length, ...groupFigures(faces));
  for (const column of ['label', 'gender', 'race']) {
    const parts = membersOf(faces.map(({ columns }) => columns[column])).map((rows) => pick(faces, rows));
    const name = (part: Found[]): string => part[0].columns[column];
    parts.sort((a, b) => name(a).localeCompare(name(b), 'en', { numeric: true }));
    for (const part of parts) row(name(part), part.length, ...groupFigures(part));
  }
}

export async function benchAge(browser: Browser, { backend, rows, alone }: Settings): Promise<void> {
  const models = Object.entries(AGE_MODULES).slice(0, alone ? 1 : undefined);
  const guess = (module: string, path: string, count = ALL, cropped = false, leastAge?: number): Promise<Guessed[]> =>
    browser.run<typeof Rung, 'guessAges'>(module, 'guessAges', path, count, backend, cropped, leastAge);

  const crops = found(await guess('age', 'fairface/val.zip', ALL, true));
  breakDown(crops);

  const appa = table('APPA-REAL val.zip, against the apparent age', [
    'model',
    'missed faces',
    'MAE in years',
    'coverage',
    'mean width',
  ]);
  for (const [name, module] of models) {
    const all = await guess(module, 'appa/val.zip');
    const faces = found(all).map(({ columns, guess }) => ({ truth: Number(columns.apparent), ...guess }));
    const spans = faces.flatMap(({ truth, interval }) => (interval ? [{ truth, ...interval }] : []));
    const intervals = [
      percent(mean(spans.map(({ truth, low, high }) => Number(low <= truth && truth <= high)))),
      mean(spans.map(({ low, high }) => high - low)).toFixed(1),
    ];
    const mae = mean(faces.map(({ truth, years }) => Math.abs(truth - years)));
    appa(name, `${all.length - faces.length} of ${all.length}`, mae.toFixed(2), ...(spans.length > 0 ? intervals : []));
  }

  const old: Found[] = [];
  for (const zip of ['train', 'val']) old.push(...found(await guess('age', `appa/${zip}.zip`, ALL, false, OLD)));
  const oldRow = table(`Rung on APPA-REAL's people of ${OLD} and over`, [
    'by the age',
    'faces',
    'bias',
    'coverage',
    'flagged',
  ]);
  for (const [name, column] of [
    ['apparent', 'apparent'],
    ['real', 'label'],
  ]) {
    const faces = old
      .map(({ columns, guess }) => ({ truth: Number(columns[column]), ...guess }))
      .filter(({ truth }) => truth >= OLD);
    const share = (holds: (face: (typeof faces)[number]) => unknown): string =>
      percent(faces.filter(holds).length / faces.length);
    oldRow(
      name,
      faces.length,
      mean(faces.map(({ truth, years }) => years - truth)).toFixed(1),
      share(({ truth, interval }) => interval && interval.low <= truth && truth <= interval.high),
      share(({ isFlagged }) => isFlagged),
    );
  }

  const deviations = await browser.run<typeof Rung, 'stillness'>('age', 'stillness', backend);
  const still = table('A still face under camera noise: standard deviation of the reading, in years', [
    'faces',
    'mean',
    'worst',
  ]);
  still(deviations.length, mean(deviations).toFixed(2), Math.max(...deviations).toFixed(2));

  const fairface = table(`The first ${rows} faces of FairFace's val.zip, with detection`, [
    'model',
    'missed faces',
    'accuracy',
    'MAE in groups',
  ]);
  for (const [name, module] of models) {
    const all = await guess(module, 'fairface/val.zip', rows);
    fairface(name, `${all.length - found(all).length} of ${all.length}`, ...groupFigures(found(all)));
  }
}
