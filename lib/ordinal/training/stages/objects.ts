/** Where the samples are boxes: the finder is learned first, and then each box is cut out as the finder would cut it. */
import { sha256 } from '../../files/hash';
import { regionItem, type Item } from '../../finders/finder';
import { withPicture, type Decoding } from '../../images/decode';
import { decodingFor, withItems } from '../../inference/view';
import { areaOf, clipped, matchBoxes, WHOLE } from '../../math/boxes';
import { refuse, RungError } from '../../math/errors';
import { layoutOf } from '../../math/layout';
import { groupBy, spreadOver } from '../../math/lists';
import { clamp, mean } from '../../math/numbers';
import { around, seeded } from '../../math/random';
import { assignFolds, groupsOf, isLearned } from '../../math/splits';
import type { Box, Sample, Size, TrainingRequest } from '../../math/types';
import { isOwn } from '../../models/backbone';
import { CELL, finderInput } from '../../models/object-network';
import { numberOf } from '../draw-views';
import { finderSide, fitFinder, type FinderJob, type FittedFinder } from '../objects/fit-finder';
import { asRefusal, inHashOrder, type HashedSample } from '../pictures';
import { RECIPES } from '../recipe';
import type { Run } from './types';

/** The maps of so many cells take 200 MB. Past that, the finder learns from some of the pictures. */
const MOST_CELLS = 160_000;
const FOLDS = 5;
/** How far a found box's edges lie from the true ones, as a share of its sides: without evidence, and at most. */
const SHIFT = { usual: 0.04, most: 0.1 };

/** A whole picture, with all its boxes. Its `hash` is that of its file. */
interface Picture extends Pick<HashedSample, 'name' | 'image' | 'copy' | 'hash' | 'subject' | 'split'> {
  readonly samples: readonly HashedSample[];
}

function picturesOf(samples: readonly HashedSample[]): Picture[] {
  return [...groupBy(samples, ({ picture }) => picture as string)].map(([hash, own]) => ({
    ...own[0],
    hash,
    samples: own,
  }));
}

function regionOf({ region }: Sample): Box {
  return region as Box;
}

/** By the samples' own splits, or else a fifth of the subjects. */
function heldOutOf(pictures: readonly Picture[], seed: number): boolean[] {
  if (pictures.some(({ split }) => split === 'validation')) return pictures.map(({ split }) => split === 'validation');
  const groups = groupsOf(pictures);
  const folds = assignFolds(
    pictures.map(({ samples }) => Math.min(1, samples.length)),
    groups,
    FOLDS,
    seeded(seed),
  );
  // The largest group goes to the first fold, so the last never holds all the objects.
  return folds.map((fold) => fold === FOLDS - 1);
}

interface Reading {
  readonly decoding: Decoding;
  /** The parts of a picture that are wanted, each at this size. */
  readonly regionsOf: (picture: Picture) => Box[];
  readonly input: Size;
}

/** The next picture is decoded while this one is worked on. One that is refused is left for the quick stage to list. */
async function* eachRead<T>(
  pictures: readonly Picture[],
  { decoding, regionsOf, input }: Reading,
  use: (items: Item[], picture: Picture, place: number) => T,
): AsyncGenerator<T> {
  function read(place: number): Promise<T | RungError> {
    const picture = pictures[place];
    return withItems(
      picture,
      {
        itemsIn: (source) => regionsOf(picture).map((region) => regionItem(source, region)),
        input,
        withPhoto: (useSource) => withPicture(picture.image, picture.name, useSource, decoding),
      },
      (items) => use(items, picture, place),
    ).catch(asRefusal);
  }
  let next = read(0);
  for (let place = 1; place <= pictures.length; place++) {
    const result = await next;
    if (place < pictures.length) next = read(place);
    if (!(result instanceof RungError)) yield result;
  }
}

async function learnFinder(run: Run, background: NonNullable<TrainingRequest['background']>): Promise<FittedFinder> {
  const { backbone, settings, meter, parts } = run;
  if (!isOwn(backbone))
    refuse('A TensorFlow.js MobileNet cannot learn to find objects. Start from the built-in backbone.');
  const empty: Picture[] = [];
  for (const each of background)
    empty.push({ ...each, hash: await sha256(each.image).catch(() => each.name), samples: [] });
  const all = [...picturesOf(run.samples).filter(({ samples }) => !samples.some(({ partial }) => partial)), ...empty];
  const learned = inHashOrder(all.filter(isLearned));
  const boxes = learned.flatMap(({ samples }) => samples.map(regionOf));
  if (boxes.length === 0)
    refuse('To learn to find objects, at least one training picture needs a box on each of its objects.');
  const side = finderSide(boxes);
  const most = Math.floor(MOST_CELLS / (side / CELL) ** 2);
  const pictures = spreadOver(learned, most);
  const heldOut = heldOutOf(pictures, settings.seed);
  const { finder: recipe } = RECIPES[settings.effort];
  const decoding = {
    ...decodingFor(run.inputs.preprocessing),
    reduced: (size: Size) => areaOf(size) >= (1.5 * side) ** 2,
  };
  const read: FinderJob['pictures'] = eachRead(
    pictures,
    { decoding, regionsOf: () => [WHOLE], input: { width: side, height: side } },
    ([{ box, cut }], { hash, samples }, place) => ({
      picture: cut(finderInput(box, side)),
      ...{ hash, boxes: samples.map(regionOf), isHeldOut: heldOut[place] },
    }),
  );
  return fitFinder({
    ...{ device: run.device, backbone, side, seed: settings.seed, count: pictures.length, pictures: read },
    recipe: { ...recipe, views: Math.min(most, recipe.views) },
    onProgress: (stage, done, total) => meter.report(parts.finding[stage === 'features' ? 0 : 1], done, total),
  });
}

/** The root mean square distance of the found edges from the true ones, as a share of the sides. */
function shiftOf({ heldOut }: FittedFinder): number {
  const shifts = [...heldOut.values()].flatMap(({ found, truths }) =>
    matchBoxes(found, truths).flatMap((match, i) => {
      if (match < 0) return [];
      const [box, truth] = [found[i], truths[match]];
      const [left, top] = [(box.x - truth.x) / truth.width, (box.y - truth.y) / truth.height];
      return [left, top, left + box.width / truth.width - 1, top + box.height / truth.height - 1];
    }),
  );
  const shift = shifts.length > 0 ? Math.sqrt(mean(shifts.map((each) => each ** 2))) : SHIFT.usual;
  // In steps, so that the next run finds the same crops' features in its cache.
  return clamp(Math.round(50 * shift) / 50, 0.02, SHIFT.most);
}

function shifted(sample: HashedSample, shift: number): HashedSample {
  const { x, y, width, height } = regionOf(sample);
  const random = seeded(numberOf(sample));
  const [left, right, top, bottom] = [width, width, height, height].map(
    (side) => side * around(random, Math.sqrt(3) * shift),
  );
  const region = clipped({ x: x + left, y: y + top, width: width + right - left, height: height + bottom - top });
  return { ...sample, region, hash: `${sample.hash} ${shift}` };
}

/** Gives the run with its finder, and with its samples' crops at hand, so that each picture is decoded only once more. */
export async function objectStage(run: Run, background: TrainingRequest['background'] = []): Promise<Run> {
  const objects = run.objects ?? (await learnFinder(run, background));
  const shift = shiftOf(objects);
  const samples = run.samples.map((sample) => shifted(sample, shift));
  const pictures = picturesOf(samples);
  const views = [...new Set([run.pictures, run.inputs])];
  const input = run.inputs.preprocessing;
  const cuts = eachRead(
    pictures,
    { decoding: decodingFor(input), regionsOf: (picture) => picture.samples.map(regionOf), input },
    (items, picture, place) => {
      for (const [i, sample] of picture.samples.entries()) {
        for (const view of views) {
          const raster = items[i].cut(view.preprocessing);
          view.remember(sample, layoutOf(raster), raster);
        }
      }
      return place;
    },
  );
  for await (const place of cuts) run.meter.report(run.parts.finding[2], place + 1, pictures.length);
  return { ...run, samples, objects };
}
