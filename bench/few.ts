/** The default settings beside Teachable Machine on few pictures, where one draw of them says little. */
import type { Effort } from '../lib/ordinal';
import { mean, range } from '../lib/ordinal/math/numbers';
import type { Browser } from './browser';
import type * as Peer from './page/teachable-machine';
import type * as Rung from './page/training';
import type { Settings } from './settings';
import { spread, table } from './table';

const ROWS = 100;
const DRAWS = 5;

export async function benchFew(browser: Browser, { sets, judged, backend, judge, backbone }: Settings): Promise<void> {
  const row = table(`MAE after ${ROWS} pictures, over ${DRAWS} draws, on ${backend}`, [
    ...[
      'set',
      'Teachable Machine',
      'quick',
      'standard',
      'ratio of standard',
      'its reported MAE',
      'draws with a tuned part',
    ],
  ]);
  const ratios: number[] = [];
  for (const set of sets) {
    const draws: { peer: number; quick: Rung.Result; standard: Rung.Result }[] = [];
    for (const index of range(DRAWS)) {
      const draw = { set, from: index * ROWS, rows: ROWS, judged };
      const peer = await browser.run<typeof Peer>('teachable-machine', 'trainAndJudge', draw, backend);
      const ours = (effort: Effort): Promise<Rung.Result> =>
        browser.run<typeof Rung>(
          'training',
          'trainAndJudge',
          draw,
          { effort, backend, backbone },
          { backend: judge, parity: false },
        );
      draws.push({ peer: peer.mae, quick: await ours('quick'), standard: await ours('standard') });
    }
    const errors = [
      draws.map(({ peer }) => peer),
      draws.map(({ quick }) => quick.mae),
      draws.map(({ standard }) => standard.mae),
    ];
    ratios.push(mean(errors[2]) / mean(errors[0]));
    const reports = draws.map(({ standard }) => standard.report);
    const kept = reports.filter(({ stage }) => stage === 'fine-tuned').length;
    row(
      set,
      ...errors.map(spread),
      ratios[ratios.length - 1].toFixed(2),
      spread(reports.map(({ figures }) => figures.mae)),
      kept,
    );
  }
  row('mean', '', '', '', mean(ratios).toFixed(2));
}
