/** Whether the figures that a run shows are the ones that its model then reaches. */
import { mean } from '../lib/ordinal/math/numbers';
import type { Browser } from './browser';
import type * as Page from './page/honesty';
import type { Settings } from './settings';
import { percent, table } from './table';

const DRAWS = 5;
const MOST_JUDGED = 300;

export async function benchBursts(browser: Browser, { sets, judged, backend }: Settings): Promise<void> {
  const columns = [
    'set',
    'scenes found, of 30',
    'among 180 distinct pictures',
    'shown MAE',
    'true MAE',
    'shown over true',
    'its range',
  ];
  const row = table(`Bursts of six frames with no subject, ${DRAWS} draws`, columns);
  for (const set of sets) {
    const draws = await browser.run<typeof Page, 'measureBursts'>(
      'honesty',
      'measureBursts',
      set,
      DRAWS,
      Math.min(judged, MOST_JUDGED),
      backend,
    );
    const span = (of: (draw: Page.Bursts) => number, digits = 0): string =>
      [...new Set([Math.min, Math.max].map((end) => end(...draws.map(of)).toFixed(digits)))].join(' to ');
    const shown = mean(draws.map((draw) => draw.shown));
    const found = mean(draws.map((draw) => draw.found));
    const errors = [shown, found, shown / found].map((value) => value.toFixed(2));
    row(
      set,
      span(({ scenes }) => scenes),
      span(({ distinct }) => distinct),
      ...errors,
      span((draw) => draw.shown / draw.found, 2),
    );
  }
}

export async function benchBands(browser: Browser, { rows, backend }: Settings): Promise<void> {
  const columns = ['set', 'backbone', 'bands', 'shown MAE', 'true MAE', 'shown coverage', 'true coverage', 'width'];
  const row = table(`Numbers in wide bands, from up to ${rows} pictures, in the set's unit`, columns);
  for (const [set, backbone] of [
    ['appa', 'faces'],
    ['appa', 'general'],
    ['websites', 'general'],
  ] as const) {
    for (const bands of [3, 4]) {
      const { shown, found } = await browser.run<typeof Page, 'measureBands'>(
        'honesty',
        'measureBands',
        set,
        rows,
        bands,
        backbone,
        backend,
      );
      const errors = [shown.mae, found.mae].map((value) => value.toFixed(2));
      row(
        set,
        backbone,
        String(bands),
        ...errors,
        percent(shown.coverage),
        percent(found.coverage),
        found.width.toFixed(1),
      );
    }
  }
}
