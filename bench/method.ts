/** What the method is worth: our head and its variants beside the usual ones, each judged by every metric. */
import type { Metric } from '../lib/ordinal';
import type { Browser } from './browser';
import type * as Page from './page/method';
import type { Settings } from './settings';
import { spread, table } from './table';

const SEEDS = 5;
const METRICS: Record<string, Metric> = {
  mae: 'mae',
  accuracy: 'accuracy',
  mse: 'mse',
  qwk: 'qwk',
  'macro-mae': 'macro-mae',
  'within 1': { within: 1 },
};
const COSTS = ['MAE', 'share wrong', 'MSE', 'agreement (κ)', 'macro MAE', 'share off by 2 or more', 'uneven cost'];
/** Its cost is 1 − κ. */
const KAPPA = Object.keys(METRICS).indexOf('qwk');

export async function benchMethod(browser: Browser, { sets, rows, judged, backend }: Settings): Promise<void> {
  for (const set of sets) {
    const seeds = await browser.run<typeof Page>(
      'method',
      'compareHeads',
      { set, from: 0, rows, judged },
      backend,
      METRICS,
      SEEDS,
    );
    const row = table(`Heads on ${set}, over ${SEEDS} seeds. Lower is better, except for κ.`, ['head', ...COSTS]);
    for (const head of Object.keys(seeds[0]))
      row(
        head,
        ...COSTS.map((_, i) => spread(seeds.map((costs) => (i === KAPPA ? 1 - costs[head][i] : costs[head][i])))),
      );
  }
}
