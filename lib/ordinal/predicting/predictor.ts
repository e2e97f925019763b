/** A model file, ready to answer. */
import { RungError } from '../core/errors';
import { spreadAt } from '../core/link';
import { dot } from '../core/numbers';
import { phi } from '../core/phi';
import { predictionOf } from '../core/prediction';
import { distanceOf, standardise } from '../core/standardise';
import { Steady } from '../core/steady';
import type { FacePrediction, HeatMap, Prediction } from '../core/types';
import type { FaceFinder } from '../faces/finder';
import { FaceTracker } from '../faces/tracker';
import type { ModelFile } from '../formats/model-file';
import { applyAffine, mirror, toBatch } from '../images/raster';
import type { Source } from '../images/source';
import { openExtractor, type Extractor } from '../network/extractor';
import type { Kernels } from '../network/kernels/kernels';
import { MobileNet } from '../network/mobilenet';
import { heatOf } from './heat-map';
import { faceView, featuresOf, viewOf, type View } from './view';

const HEAT_CELL = 8;
/** A score this many of the link's spreads from a steady reading may be a real change. */
const CHANGE_SPREADS = 2;

export type Follower = (frame: Source) => (FacePrediction & { id: number })[];

export class Predictor {
  private constructor(
    private readonly network: Extractor,
    private readonly file: ModelFile,
  ) {}

  static async open(kernels: Kernels, file: ModelFile): Promise<Predictor> {
    return new Predictor(await openExtractor(kernels, file.backbone), file);
  }

  get needsFaces(): boolean {
    return this.file.manifest.preprocessing.view === 'face';
  }

  private measure({ raster }: View): { score: number; novelty: number } {
    const { manifest, head, standard } = this.file;
    const [features] = featuresOf(this.network, [raster], manifest.preprocessing.mirrored);
    return {
      score: phi(manifest.thresholds, head.bias + dot(head.kernel, features)),
      novelty: distanceOf(standardise(features, standard)) / manifest.familiarDistance,
    };
  }

  private answer({ score, novelty }: { score: number; novelty: number }): Prediction {
    return predictionOf(this.file.manifest.scale, this.file.manifest.calibration, score, novelty);
  }

  /** With a finder, of the largest face. */
  predict(source: Source, name: string, finder?: FaceFinder): Prediction {
    return this.answer(this.measure(viewOf(source, name, this.file.manifest.preprocessing, finder)));
  }

  predictFaces(source: Source, finder: FaceFinder): FacePrediction[] {
    return finder.find(source, 'all').map((face) => ({
      ...this.answer(this.measure(faceView(source, face, this.file.manifest.preprocessing))),
      box: face.box,
    }));
  }

  explain(source: Source, name: string, finder?: FaceFinder): HeatMap {
    const { network } = this;
    if (!(network instanceof MobileNet))
      throw new RungError('bad-input', 'A model on a stock MobileNet has no heat map.');
    const { manifest, head, standard } = this.file;
    const { raster, place } = viewOf(source, name, manifest.preprocessing, finder);
    const [width, height] = [Math.ceil(raster.width / HEAT_CELL), Math.ceil(raster.height / HEAT_CELL)];
    const [plain, mirrored] = (manifest.preprocessing.mirrored ? [raster, mirror(raster)] : [raster]).map((view) =>
      heatOf(network.hiddenMaps(toBatch([view])), head.kernel, standard.mean, { width, height }),
    );
    const values = mirrored ? plain.map((value, i) => (value + mirrored[i + width - 1 - 2 * (i % width)]) / 2) : plain;
    const corner = (u: number, v: number): [number, number] => {
      const [x, y] = applyAffine(place, u, v);
      return [x / source.width, y / source.height];
    };
    return { width, height, values, corners: [corner(0, 0), corner(1, 0), corner(0, 1)] };
  }

  /** Steady readings of a stream of frames: of each face with a finder, else of the frame. */
  follow(finder?: FaceFinder): Follower {
    const { preprocessing, calibration } = this.file.manifest;
    const tracker = finder && new FaceTracker(finder);
    const frameTrack = { id: 0 };
    const readings = new WeakMap<{ id: number }, Record<'score' | 'novelty', Steady>>();
    const read = (track: { id: number }, view: View): FacePrediction & { id: number } => {
      const steady = readings.get(track) ?? { score: new Steady(), novelty: new Steady() };
      readings.set(track, steady);
      const now = this.measure(view);
      const score = steady.score.next(now.score, CHANGE_SPREADS * spreadAt(calibration, now.score));
      return {
        ...this.answer({ score, novelty: steady.novelty.next(now.novelty, 0.15) }),
        box: view.box,
        id: track.id,
      };
    };
    return (frame) =>
      tracker
        ? tracker.next(frame).map((track) => read(track, faceView(frame, track.face, preprocessing)))
        : [read(frameTrack, viewOf(frame, 'the frame', preprocessing))];
  }

  dispose(): void {
    this.network.dispose();
  }
}
