/** Models in other light, after a build: `tsx bench/light.ts DATA [edits | unlabelled | drawn | bands | times]`. See docs/benchmarks.md. */
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { Effort, Evaluation, Model, Sample, Scale, UnitFigures } from '../lib/ordinal';
import { mean, quantile, range } from '../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { drawnBars, drawnSet } from '../scripts/testing/drawn';
import { rung } from '../scripts/testing/node-library';
import { edited, EDITS, type Edit } from './edits';
import { percent, table } from './table';

const TRAINED_ON = 400;
const ADAPTED_TO = 30;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: 'string', default: 'avocado,coffee,appa' },
    efforts: { type: 'string', default: 'quick,standard' },
    seeds: { type: 'string', default: '3' },
    pictures: { type: 'string', default: '300' },
    peer: { type: 'string' },
    /** For choosing: other subjects of train.zip take the place of val.zip. */
    tuning: { type: 'boolean', default: false },
  },
});
const [data, part = 'edits'] = positionals;
if (!data) throw new Error('Give the folder that holds the sets.');
const sets = values.sets.split(',');
const efforts = values.efforts.split(',') as Effort[];
const seeds = range(Number(values.seeds));
const peer =
  values.peer && ((await import(pathToFileURL(resolve(values.peer, 'dist/node/index.js')).href)) as typeof rung);

interface Data {
  scale: Scale;
  draw(seed: number): Sample[];
  all: Sample[];
  /** Those of them that are edited. */
  test: Sample[];
  /** Names the test pictures. */
  name: string;
}

async function read(set: string): Promise<Data> {
  const { samples, scale } = await rung.readSamples([join(data, set, 'train.zip')]);
  const subjectOf = ({ subject, name }: Sample): string => subject ?? name;
  const aside = new Set([...new Set(samples.map(subjectOf))].filter((_, i) => values.tuning && i % 4 === 0));
  const others = values.tuning
    ? samples.filter((sample) => aside.has(subjectOf(sample)))
    : (await rung.readSamples([join(data, set, 'val.zip')], { scale })).samples;
  const learned = samples.filter((sample) => !aside.has(subjectOf(sample)));
  return {
    scale,
    draw: (seed) => shuffled(learned, seeded(seed)).slice(0, TRAINED_ON),
    all: others,
    test: shuffled(others, seeded(0)).slice(0, Number(values.pictures)),
    name: `${set} ${values.tuning ? 'train' : 'val'}`,
  };
}

interface Timed {
  model: Model;
  seconds: number;
  first: number;
}

async function timed(library: typeof rung, options: Parameters<typeof rung.train>[0]): Promise<Timed> {
  const started = performance.now();
  const since = (): number => (performance.now() - started) / 1000;
  let first: number | undefined;
  const model = await library.train({ ...options, onQuickModel: (quick) => ((first = since()), quick.dispose()) });
  return { model, seconds: since(), first: first ?? since() };
}

function flagged({ unfamiliar = NaN, figures }: Evaluation): number {
  return unfamiliar / figures.count;
}

/** The share of other sets' pictures that are flagged, and their intervals' share of the scale. */
async function strangers(model: Model, pictures: readonly Sample[]): Promise<number[]> {
  const found = await rung.evaluateModel(
    model,
    pictures.map((sample) => ({ ...sample, level: 0, value: undefined })),
  );
  return [flagged(found), found.intervals.width / model.scale.levels.length];
}

async function benchEdits(): Promise<void> {
  const edits = Object.keys(EDITS) as Edit[];
  const columns = ['clean MAE', 'over the peer', 'width over the peer', 'flagged', 'mean', 'worst', 'least coverage'];
  const others = ['strangers flagged', 'their interval', 'flagged after adapting', 'its own place flagged'];
  const row = table(`Edited over clean pictures, ${seeds.length} seeds`, [
    'set',
    'effort',
    ...columns,
    ...others,
    ...edits,
  ]);
  const everySet = await Promise.all(['avocado', 'coffee', 'appa'].map(async (set) => ({ set, ...(await read(set)) })));
  for (const effort of efforts) {
    for (const { set, scale, draw, all, test, name } of everySet.filter((each) => sets.includes(each.set))) {
      const foreign = everySet.filter((other) => other.set !== set).flatMap((other) => other.test.slice(0, 40));
      const runs: { clean: Evaluation; old?: Evaluation; changed: Evaluation[]; rest: number[] }[] = [];
      for (const seed of seeds) {
        const options = { samples: draw(seed), scale, effort, seed };
        const former = peer ? await timed(peer, options) : undefined;
        const old = peer && former ? await peer.evaluateModel(former.model, all) : undefined;
        former?.model.dispose();
        const model = await rung.train(options);
        const changed = [await rung.evaluateModel(model, test)];
        for (const edit of edits) changed.push(await rung.evaluateModel(model, await edited(name, test, edit)));
        const place = await edited(name, test, 'vignette');
        const adapted = await model.adapt({ samples: place.slice(0, ADAPTED_TO) });
        const rest = [
          ...(await strangers(model, foreign)),
          (await strangers(adapted, foreign))[0],
          (await strangers(adapted, place.slice(-40)))[0],
        ];
        runs.push({ clean: await rung.evaluateModel(model, all), old, changed, rest });
        for (const each of [model, adapted]) each.dispose();
      }
      const over = (of: (run: (typeof runs)[number]) => number | undefined): number =>
        mean(runs.map((run) => of(run) ?? NaN));
      const clean = over((run) => run.clean.figures.mae);
      const ratios = edits.map(
        (_, i) => over(({ changed }) => changed[i + 1].figures.mae) / over(({ changed }) => changed[0].figures.mae),
      );
      const coverages = edits.map((_, i) => over(({ changed }) => changed[i + 1].intervals.coverage));
      const rest = runs[0].rest.map((_, i) => over((run) => run.rest[i]));
      row(
        ...[set, effort, clean.toFixed(3), (clean / over(({ old }) => old?.figures.mae)).toFixed(3)],
        (over((run) => run.clean.intervals.width) / over(({ old }) => old?.intervals.width)).toFixed(3),
        percent(over((run) => flagged(run.clean))),
        ...[mean(ratios).toFixed(2), Math.max(...ratios).toFixed(2), percent(Math.min(...coverages))],
        ...rest.map(percent),
        ...edits.map(
          (_, i) =>
            `${ratios[i].toFixed(2)}, ${percent(coverages[i])}, ${percent(over(({ changed }) => flagged(changed[i + 1])))}`,
        ),
      );
    }
  }
}

/** The two take turns, and the better of each one's rounds counts. */
async function benchTimes(): Promise<void> {
  if (!peer) throw new Error('Give --peer a built checkout of the version to compare with.');
  const row = table('Time over the peer’s', ['set', 'effort', 'run', 'first model', 'prediction']);
  for (const effort of efforts) {
    for (const set of sets) {
      const { scale, draw, test } = await read(set);
      const rounds: number[][][] = [[], []];
      for (const seed of seeds) {
        for (const [i, library] of [rung, peer].entries()) {
          const { model, seconds, first } = await timed(library, { samples: draw(0), scale, effort });
          const predictions = [];
          for (const { image } of test.slice(0, 60)) {
            const started = performance.now();
            await model.predict(image);
            predictions.push(performance.now() - started);
          }
          rounds[i][seed] = [seconds, first, quantile(predictions, 0.5)];
          model.dispose();
        }
      }
      const [own, former] = rounds.map((each) => range(3).map((i) => Math.min(...each.map((round) => round[i]))));
      row(set, effort, ...own.map((time, i) => (time / former[i]).toFixed(2)));
    }
  }
}

async function benchUnlabelled(): Promise<void> {
  const row = table('MAE at a place, of a quick model', ['set', 'place', 'without its pictures', `with ${ADAPTED_TO}`]);
  for (const set of sets) {
    const { scale, draw, test, name } = await read(set);
    for (const edit of ['green cast', 'vignette', 'dim', 'warm'] as const) {
      const place = await edited(name, test, edit);
      const cells = [];
      for (const unlabelled of [[], place.slice(0, ADAPTED_TO)]) {
        const errors = [];
        for (const seed of seeds) {
          const model = await rung.train({
            samples: draw(seed),
            scale,
            effort: 'quick',
            seed,
            unlabelled,
            workspace: `.cache/light-${set}`,
          });
          errors.push((await rung.evaluateModel(model, place.slice(ADAPTED_TO))).figures.mae);
          model.dispose();
        }
        cells.push(mean(errors).toFixed(3));
      }
      row(set, edit, ...cells);
    }
    await rung.clearWorkspace(`.cache/light-${set}`);
  }
}

async function benchDrawn(): Promise<void> {
  const row = table('Drawn pictures, 150 to train', ['the label', 'effort', 'MAE', 'the peer', 'not ignored']);
  for (const effort of efforts) {
    for (const kind of ['needle', 'brightness', 'tint', 'size'] as const) {
      const options = { ...drawnSet(kind, 150, Number(values.tuning)), effort };
      const { samples: test } = drawnSet(kind, 150, 2 + Number(values.tuning));
      const [model, former] = [await rung.train(options), peer ? await peer.train(options) : undefined];
      const { mirrored, changes = [] } = model.report.steadiness ?? {};
      const heeded = [
        ...(mirrored ? [] : ['mirror']),
        ...changes.flatMap(({ change, ignored }) => (ignored ? [] : change)),
      ];
      const old = peer && former ? (await peer.evaluateModel(former, test)).figures.mae : NaN;
      row(
        kind,
        effort,
        (await rung.evaluateModel(model, test)).figures.mae.toFixed(2),
        old.toFixed(2),
        heeded.join(', '),
      );
      for (const each of [model, former]) each?.dispose();
    }
  }
}

async function benchBands(): Promise<void> {
  const row = table('Bars from 0 to 100 in three bands, 300 to train', [
    'bars',
    'by',
    'coverage',
    'shown',
    'its range',
    'MAE',
    'width',
  ]);
  for (const kind of ['plain bar', 'bar'] as const) {
    for (const [by, library] of peer ? Object.entries({ peer, rung }) : Object.entries({ rung })) {
      const draws: (UnitFigures & { shown: number })[] = [];
      for (const seed of seeds.map((each) => each + 100 * Number(values.tuning))) {
        const model = await library.train({ ...drawnBars(kind, 300, seed), effort: 'quick', seed });
        const { inUnit } = await library.evaluateModel(
          model,
          drawnBars(kind, Number(values.pictures), 1000 + seed).samples,
        );
        if (inUnit) draws.push({ ...inUnit, shown: model.report.inUnit?.coverage ?? NaN });
        model.dispose();
      }
      const [coverages, shown, errors, widths] = (['coverage', 'shown', 'mae', 'width'] as const).map((key) =>
        draws.map((each) => each[key]),
      );
      const span = [Math.min(...coverages), Math.max(...coverages)].map(percent).join(' to ');
      row(
        kind,
        by,
        percent(mean(coverages)),
        percent(mean(shown)),
        span,
        mean(errors).toFixed(1),
        mean(widths).toFixed(1),
      );
    }
  }
}

const parts: Partial<Record<string, () => Promise<void>>> = {
  edits: benchEdits,
  unlabelled: benchUnlabelled,
  drawn: benchDrawn,
  bands: benchBands,
  times: benchTimes,
};
const bench = parts[part];
if (!bench) throw new Error(`"${part}" is no part. Choose ${Object.keys(parts).join(', ')}.`);
await bench();
