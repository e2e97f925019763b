import type { Model, Prediction, Report, TrainOptions } from '../../lib/ordinal';
import { clamp, mean, range } from '../../lib/ordinal/math/numbers';
import { readRows, type Draw } from './data';
import { firstSamples, rung } from './rung';

const PARITY_PICTURES = 10;

export interface Result {
  readonly seconds: number;
  readonly mae: number;
  readonly accuracy: number;
  readonly coverage: number;
  readonly width: number;
  /** Of the narrowest run of the levels nearest the score that covers at least as much. */
  readonly constantWidth: number;
  /** The largest difference in score between the preview and the saved model on the other back end, if asked for. */
  readonly parity: number;
  readonly report: Report;
}

export interface Judging {
  /** The back end that scores `val.zip`. Without a GPU, WebGL takes long over it. */
  readonly backend: 'webgl' | 'wasm';
  readonly parity: boolean;
}

async function resultOf(preview: Model, seconds: number, { set, judged }: Draw, judging: Judging): Promise<Result> {
  const { scale } = preview;
  const saved = async (backend: Judging['backend']): Promise<Model> =>
    rung.loadModel(await preview.save(), { backend });
  const on = (backend: Judging['backend']): Model | Promise<Model> =>
    backend === preview.backend ? preview : saved(backend);
  const judge = await on(judging.backend);

  // A picture in which a face model finds no face is taken as a crop, so that every picture is judged.
  const predict = (model: Model, image: Blob): ReturnType<Model['predict']> =>
    model.predict(image).catch((error: unknown) => {
      if (error instanceof rung.RungError && error.code === 'no-face') return model.predict(image, { cropped: true });
      throw error;
    });
  const rows = await readRows(`${set}/val.zip`, judged);
  const outcomes: (Prediction & { truth: number })[] = [];
  const lowest = Number(scale.levels[0].label);
  for (const { columns, image } of rows) {
    outcomes.push({
      truth: Number(columns.label) - lowest,
      ...(await predict(judge, image)),
    });
  }
  let parity = 0;
  if (judging.parity) {
    const other = await on(judging.backend === 'wasm' ? 'webgl' : 'wasm');
    for (const [i, { image }] of rows.slice(0, PARITY_PICTURES).entries()) {
      parity = Math.max(parity, Math.abs((await predict(other, image)).score - outcomes[i].score));
    }
  }

  const levels = scale.levels.length;
  const coverage = mean(outcomes.map(({ truth, interval }) => Number(interval.low <= truth && truth <= interval.high)));
  const covers = range(levels).map((extra) =>
    mean(
      outcomes.map(({ truth, score }) => {
        const low = clamp(Math.round(score - extra / 2), 0, levels - 1 - extra);
        return Number(low <= truth && truth <= low + extra);
      }),
    ),
  );
  return {
    seconds,
    mae: mean(outcomes.map(({ truth, level }) => Math.abs(truth - level))),
    accuracy: mean(outcomes.map(({ truth, level }) => Number(truth === level))),
    coverage,
    width: mean(outcomes.map(({ interval }) => interval.high - interval.low + 1)),
    constantWidth: covers.filter((share) => share < coverage).length + 1,
    parity,
    report: preview.report,
  };
}

export async function trainAndJudge(
  draw: Draw,
  options: Pick<TrainOptions, 'effort' | 'backend' | 'backbone'>,
  judging: Judging,
): Promise<Result> {
  const { samples: first, scale } = await firstSamples(draw.set, draw.from + draw.rows);
  const samples = first.slice(draw.from);
  const started = performance.now();
  const model = await rung.train({ samples, scale, ...options });
  return resultOf(model, (performance.now() - started) / 1000, draw, judging);
}
