/** A model file, ready to answer. */
import { spreadAt } from '../math/link';
import { dot } from '../math/numbers';
import { phi } from '../math/phi';
import { predictionOf } from '../math/prediction';
import { distanceOf, standardise } from '../math/standardise';
import type { Box, FacePrediction, HeatMap, Prediction } from '../math/types';
import type { FaceFinder } from './faces/finder';
import { allFaces } from './faces/search';
import { FaceTracker, type Track } from './faces/tracker';
import { checkScore, type ModelFile } from '../files/model-file';
import { applyAffine, type Raster } from '../images/raster';
import type { Source } from '../images/source';
import type { Kernels } from '../backends/kernels';
import { LiveReading, type Measure, type Meter } from './live-reading';
import { PartNetworks } from './part-networks';
import { faceView, viewOf, type View } from './view';

const HEAT_CELL = 8;
/** A score this many of the link's spreads from a steady reading may be a real change. */
const CHANGE_SPREADS = 2;

export type Follower = (frame: Source) => Promise<(FacePrediction & { id: number })[]>;

export interface FoundFaces {
  predictions: FacePrediction[];
  unclear: Box[];
}

export class Predictor {
  private constructor(
    private readonly networks: PartNetworks,
    private readonly file: ModelFile,
  ) {}

  static async open(kernels: Kernels, file: ModelFile): Promise<Predictor> {
    return new Predictor(await PartNetworks.open(kernels, file.parts), file);
  }

  get needsFaces(): boolean {
    return this.file.manifest.preprocessing.view === 'face';
  }

  private measure(features: Float32Array): Measure {
    const { manifest, head, standard } = this.file;
    return {
      score: checkScore(phi(manifest.thresholds, head.bias + dot(head.kernel, features)), 'The model'),
      novelty: distanceOf(standardise(features, standard)) / manifest.familiarDistance,
    };
  }

  private answer({ score, novelty }: Measure): Prediction {
    return predictionOf(this.file.manifest.scale, this.file.manifest.calibration, score, novelty);
  }

  /** What the head multiplies, for a view at the model's input size. */
  features(raster: Raster): Promise<Float32Array> {
    return this.networks.features(raster);
  }

  private async read({ raster }: View): Promise<Prediction> {
    return this.answer(this.measure(await this.features(raster)));
  }

  /** With a finder, of the largest face. */
  async predict(source: Source, name: string, finder?: FaceFinder): Promise<Prediction> {
    return this.read(await viewOf(source, name, this.file.manifest.preprocessing, finder));
  }

  async predictFaces(source: Source, finder: FaceFinder): Promise<FoundFaces> {
    const { faces, unclear } = await allFaces(finder, source);
    const views = faces.map((face) => faceView(source, face, this.file.manifest.preprocessing));
    const predictions = await Promise.all(views.map(async (view) => ({ ...(await this.read(view)), box: view.box })));
    return { predictions, unclear: unclear.map(({ box }) => box) };
  }

  async explain(source: Source, name: string, finder?: FaceFinder): Promise<HeatMap> {
    const { manifest, head, standard } = this.file;
    const { raster, place } = await viewOf(source, name, manifest.preprocessing, finder);
    const [width, height] = [Math.ceil(raster.width / HEAT_CELL), Math.ceil(raster.height / HEAT_CELL)];
    const values = await this.networks.heat(raster, head.kernel, standard.mean, { width, height });
    const corner = (u: number, v: number): [number, number] => {
      const [x, y] = applyAffine(place, u, v);
      return [x / source.width, y / source.height];
    };
    return { width, height, values, corners: [corner(0, 0), corner(1, 0), corner(0, 1)] };
  }

  /** Steady readings of a stream of frames: of each face with a finder, else of the frame. */
  follow(finder?: FaceFinder): Follower {
    const { preprocessing, calibration } = this.file.manifest;
    const meter: Meter = {
      stream: () => this.networks.alternating(),
      measure: (features) => this.measure(features),
      change: (score) => CHANGE_SPREADS * spreadAt(calibration, score),
    };
    if (!finder) {
      const reading = new LiveReading(meter);
      return async (frame) => {
        const { raster, box } = await viewOf(frame, 'the frame', preprocessing);
        return [{ ...this.answer(await reading.next(() => raster, true)), box, id: 0 }];
      };
    }
    const tracker = new FaceTracker(finder);
    const readings = new WeakMap<Track, LiveReading>();
    return async (frame) =>
      Promise.all(
        (await tracker.next(frame)).map(async (track) => {
          const { id, face, changed, replaced } = track;
          const reading = (!replaced && readings.get(track)) || new LiveReading(meter);
          readings.set(track, reading);
          const measure = await reading.next(() => faceView(frame, face, preprocessing).raster, changed);
          return { ...this.answer(measure), box: face.box, id };
        }),
      );
  }

  dispose(): void {
    this.networks.dispose();
  }
}
