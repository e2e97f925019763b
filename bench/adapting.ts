/** Adapted models beside those that they came from, after a build: `tsx bench/adapting.ts DATA [fgnet | others]`. See docs/adapting.md. */
import { join } from 'node:path';
import { adaptTo, type ReadExample } from '../lib/ordinal/adapting/adapt';
import { labelOn } from '../lib/ordinal/adapting/labels';
import type { Model } from '../lib/ordinal/api';
import { startDevice } from '../lib/ordinal/backends/device';
import { readModelFile, type ModelFile } from '../lib/ordinal/files/model-file';
import { findersOn } from '../lib/ordinal/finders/finders';
import { assetUrl } from '../lib/ordinal/hosts/node';
import { withPicture } from '../lib/ordinal/images/decode';
import { speedUpLoops } from '../lib/ordinal/images/raster';
import { Predictor } from '../lib/ordinal/inference/predictor';
import { refusesPicture } from '../lib/ordinal/math/errors';
import { answeredNumber } from '../lib/ordinal/math/evaluation';
import { dot, mean, range } from '../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { answerOf } from '../lib/ordinal/math/score-mapping';
import type { Sample, Scale } from '../lib/ordinal/math/types';
import { rung } from '../scripts/testing/node-library';
import { percent, table } from './table';

const DRAWS = 10;
const TRAINED_ON = 300;

const [data, part] = process.argv.slice(2);
if (!data) throw new Error('Give the folder that holds the sets.');
await speedUpLoops(assetUrl('sdk/'));
const device = await startDevice('wasm', assetUrl('sdk/'), {});
const finders = findersOn(device, assetUrl('models/'));

/** The features are found once, so that hundreds of draws take seconds. */
async function read(
  model: Model,
  { samples, scale }: { samples: Sample[]; scale: Scale },
): Promise<[ModelFile, ReadExample[]]> {
  const file = await readModelFile(await model.save(), 'The model');
  const predictor = await Predictor.open(device.kernels, file);
  const finder = finders.of(file.manifest.preprocessing);
  const examples: ReadExample[] = [];
  for (const sample of samples) {
    const { name, image, subject } = sample;
    try {
      const features = await withPicture(image, name, async (all) => predictor.features(await finder.main(all, name)));
      examples.push({ ...labelOn(model.scale, sample, scale), subject, features });
    } catch (error) {
      if (!refusesPicture(error)) throw error;
    }
  }
  predictor.dispose();
  return [file, examples];
}

function outcomes({ head, manifest }: ModelFile, examples: readonly ReadExample[]): { error: number; held: number }[] {
  return examples.map(({ features, value = NaN }) => {
    const { level, estimate } = answerOf(manifest, manifest.scale, head.bias + dot(head.kernel, features));
    if (!estimate) throw new Error('The benchmark needs a scale of numbers.');
    const error = Math.abs(answeredNumber(manifest.scale, level, estimate.value) - value);
    return { error, held: Number(estimate.low <= value && value <= estimate.high) };
  });
}

const row = table(`MAE in the scale's unit, and the coverage of the 90% interval, over ${DRAWS} draws`, [
  'adapted to',
  'judged on',
  'before',
  'after',
  'ratio',
  'reported',
  'coverage before',
  'after',
]);

interface Draw {
  examples: ReadExample[];
  /** By what they are. The first are like the examples, and so are what the report speaks of. */
  judged: Record<string, ReadExample[]>;
}

function measure(name: string, file: ModelFile, draws: readonly Draw[]): void {
  const models = draws.map(({ examples }) => ({ ...file, ...adaptTo(file, examples, 0) }));
  const reports = models.map(({ manifest: { report } }) => report.adapted?.sameSubjects?.after ?? report);
  Object.keys(draws[0].judged).forEach((kind, index) => {
    const sides = [draws.map(() => file), models].map((each) =>
      draws.flatMap(({ judged }, draw) => outcomes(each[draw], judged[kind])),
    );
    const [before, after] = sides.map((side) => mean(side.map(({ error }) => error)));
    const reported = index === 0 ? mean(reports.map(({ inUnit }) => inUnit?.mae ?? NaN)).toFixed(2) : '';
    const coverages = sides.map((side) => percent(mean(side.map(({ held }) => held))));
    row(name, kind, before.toFixed(2), after.toFixed(2), (after / before).toFixed(2), reported, ...coverages);
  });
}

/** Without subjects, as when nobody has said which pictures belong together. */
function atRandom(all: readonly ReadExample[], count: number): Draw[] {
  return range(DRAWS).map((draw) => {
    const order = shuffled(all, seeded(draw, count)).map((example) => ({ ...example, subject: undefined }));
    return { examples: order.slice(0, count), judged: { 'the rest': order.slice(count) } };
  });
}

const age = await rung.loadModel('age');
if (part !== 'others') {
  const [file, photos] = await read(age, await rung.readSamples([join(data, 'fgnet/people.zip')]));
  // The settings were chosen on the people with odd numbers.
  const judgedOn = photos.filter(({ subject }) => Number(subject) % 2 === 0);
  const people = [...new Set(judgedOn.map(({ subject }) => subject))].sort();
  const drawOf = (family: readonly (string | undefined)[], each: number, seed: number): Draw => {
    const own = family.map((person) =>
      shuffled(
        judgedOn.filter(({ subject }) => subject === person),
        seeded(seed, Number(person)),
      ),
    );
    return {
      examples: own.flatMap((all) => all.slice(0, each)),
      judged: {
        'their other photos': own.flatMap((all) => all.slice(each)),
        'other people': judgedOn.filter(({ subject }) => !family.includes(subject)),
      },
    };
  };
  for (const each of [1, 2, 6]) {
    const draws = people.flatMap((person) => range(DRAWS).map((draw) => drawOf([person], each, draw)));
    measure(`${each} of one person`, file, draws);
  }
  const families = range(DRAWS).map((draw) => drawOf(shuffled(people, seeded(draw)).slice(0, 5), 6, draw));
  measure('6 each of five people', file, families);
  const mistyped = people.flatMap((person) =>
    range(DRAWS).map((draw) => {
      const { examples, judged } = drawOf([person], 6, draw);
      const wrong = labelOn(age.scale, { name: '', value: (examples[0].value ?? 0) + 40 });
      return { examples: examples.with(0, { ...examples[0], ...wrong }), judged };
    }),
  );
  measure('6 of one person, one age 40 too high', file, mistyped);
}

if (part !== 'fgnet') {
  const appa = await rung.readSamples([join(data, 'appa/train.zip')]);
  const [ageFile, strangers] = await read(age, { ...appa, samples: appa.samples.slice(-400) });
  for (const count of [6, 30]) measure(`appa: ${count} strangers`, ageFile, atRandom(strangers, count));

  const { samples, scale } = await rung.readSamples([join(data, 'coffee/train.zip')]);
  const model = await rung.train({ samples: samples.slice(0, TRAINED_ON), scale, effort: 'quick' });
  const [file, leaves] = await read(model, { samples: samples.slice(TRAINED_ON, 2 * TRAINED_ON), scale });
  const harsher = leaves.map((leaf) => {
    const level = Math.min(leaf.level + 1, scale.levels.length - 1);
    return { ...leaf, ...labelOn(scale, { name: '', level }) };
  });
  for (const count of [6, 30]) {
    measure(`coffee: ${count} like those trained on`, file, atRandom(leaves, count));
    measure(`coffee: ${count} by a rater one level harsher`, file, atRandom(harsher, count));
  }
}
