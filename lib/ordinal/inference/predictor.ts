/** A model file, ready to answer. */
import type { Kernels } from '../backends/kernels';
import { checkScore, type ModelFile } from '../files/model-file';
import type { Finder, Item } from '../finders/finder';
import type { PixelSource } from '../images/loops';
import { applyAffine } from '../images/raster';
import { spreadAt } from '../math/link';
import { noveltyAt, noveltyOf } from '../math/novelty';
import { dot } from '../math/numbers';
import { phi } from '../math/phi';
import type { Box, FacePrediction, HeatMap, Prediction, Size } from '../math/types';
import { unsureLimit } from '../math/unsure';
import { scoresOrConfusion } from '../math/validation-scores';
import { answerOf } from './answer';
import { LiveReading, type Measure, type Meter } from './live-reading';
import { PartNetworks, type PartOpener } from './part-networks';

const HEAT_CELL = 8;
/** A score this many of the link's spreads from a steady reading may be a real change. */
const CHANGE_SPREADS = 2;

export type Follower = (frame: PixelSource) => Promise<(FacePrediction & { id: number })[]>;

export interface FoundItems {
  predictions: FacePrediction[];
  unclear: Box[];
}

export class Predictor {
  private readonly unsureLimit: number;

  private constructor(
    private readonly networks: PartNetworks,
    private readonly file: ModelFile,
  ) {
    this.unsureLimit = unsureLimit(file.manifest.calibration, scoresOrConfusion(file.manifest).scores);
  }

  static async open(kernels: Kernels, file: ModelFile, openPart?: PartOpener): Promise<Predictor> {
    return new Predictor(await PartNetworks.open(kernels, file.parts, openPart), file);
  }

  private measure(features: Float32Array): Measure {
    const { manifest, head } = this.file;
    const score = checkScore(phi(manifest.thresholds, head.bias + dot(head.kernel, features)), 'The model');
    const { novelty, cause } = noveltyOf(features, this.file);
    return {
      score,
      cause,
      novelty: noveltyAt(score, novelty, manifest.scale.levels.length, manifest.calibration.widening?.from),
    };
  }

  private answer(measure: Measure): Prediction {
    return answerOf(this.file.manifest, this.unsureLimit, measure);
  }

  /** What the head multiplies. */
  features(item: Item): Promise<Float32Array> {
    return this.networks.features(item.cut(this.file.manifest.preprocessing));
  }

  async predict(item: Item): Promise<Prediction> {
    return this.answer(this.measure(await this.features(item)));
  }

  async predictAll(source: PixelSource, finder: Finder): Promise<FoundItems> {
    const { items, unclear } = await finder.all(source);
    const predictions = await Promise.all(
      items.map(async (item) => ({ ...(await this.predict(item)), box: item.box })),
    );
    return { predictions, unclear };
  }

  /** `picture` is the size of the one that holds the item. */
  async explain(item: Item, picture: Size): Promise<HeatMap> {
    const { manifest, head, standard } = this.file;
    const raster = item.cut(manifest.preprocessing);
    const width = Math.ceil(raster.width / HEAT_CELL);
    const height = Math.ceil(raster.height / HEAT_CELL);
    const values = await this.networks.heat(raster, head.kernel, standard.mean, { width, height });
    const corner = (u: number, v: number): [number, number] => {
      const [x, y] = applyAffine(item.place, u, v);
      return [x / picture.width, y / picture.height];
    };
    return { width, height, values, corners: [corner(0, 0), corner(1, 0), corner(0, 1)] };
  }

  /** Steady readings of each item in a stream of frames. */
  follow(finder: Finder): Follower {
    const { preprocessing, calibration } = this.file.manifest;
    const meter: Meter = {
      stream: () => this.networks.alternating(),
      measure: (features) => this.measure(features),
      change: (score) => CHANGE_SPREADS * spreadAt(calibration, score),
    };
    const itemsIn = finder.track();
    const readings = new WeakMap<object, LiveReading>();
    return async (frame) =>
      Promise.all(
        (await itemsIn(frame)).map(async ({ id, box, cut, changed, identity }) => {
          const reading = readings.get(identity) ?? new LiveReading(meter);
          readings.set(identity, reading);
          return { ...this.answer(await reading.next(() => cut(preprocessing), changed)), box, id };
        }),
      );
  }

  dispose(): void {
    this.networks.dispose();
  }
}
