/** Rung beside Teachable Machine, on the same pictures. */
import { mean } from '../lib/ordinal/math/numbers';
import type { Browser } from './browser';
import type * as Peer from './page/teachable-machine';
import type * as Rung from './page/training';
import type { Settings } from './settings';
import { percent, table } from './table';

export async function benchTraining(
  browser: Browser,
  { sets, efforts, rows, judged, backend, judge, backbone, alone }: Settings,
): Promise<void> {
  const row = table(`Trained on the first ${rows} rows on ${backend}, judged on val.zip`, [
    ...['set', 'model', 'seconds', 'MAE', 'over the peer', 'accuracy', 'reported MAE'],
    ...['coverage', 'width', 'constant width', 'other back end'],
  ]);
  const ratios = new Map<string, number[]>();
  for (const set of sets) {
    const draw = { set, from: 0, rows, judged };
    const peer = alone
      ? undefined
      : await browser.run<typeof Peer>('teachable-machine', 'trainAndJudge', draw, backend);
    if (peer) row(set, 'Teachable Machine', peer.seconds.toFixed(0), peer.mae.toFixed(3));
    for (const effort of efforts) {
      const ours = await browser.run<typeof Rung>(
        'training',
        'trainAndJudge',
        draw,
        { effort, backend, backbone },
        { backend: judge, parity: true },
      );
      if (peer) ratios.set(effort, [...(ratios.get(effort) ?? []), ours.mae / peer.mae]);
      row(
        set,
        effort === 'quick' || ours.report.stage === 'fine-tuned' ? effort : `${effort} (without its tuned part)`,
        ours.seconds.toFixed(0),
        ours.mae.toFixed(3),
        peer ? (ours.mae / peer.mae).toFixed(2) : '',
        percent(ours.accuracy),
        ours.report.figures.mae.toFixed(3),
        percent(ours.coverage),
        ours.width.toFixed(2),
        ours.constantWidth,
        ours.parity.toExponential(0),
      );
    }
  }
  for (const [name, values] of ratios) row('mean', name, '', '', mean(values).toFixed(2));
}
