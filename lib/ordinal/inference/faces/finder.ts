/** Finds faces: a first look at the whole picture, and then a close, upright look at each face that it shows. */
import type { Point } from '../../models/face-template';
import { range } from '../../math/numbers';
import type { WeightFile } from '../../files/safetensors';
import { cutSquare, toBatch, type Affine } from '../../images/raster';
import type { Source } from '../../images/source';
import { DetectorNetwork, type DetectorGraph } from '../../models/detector';
import { DETECTOR_KERNELS, type Kernels } from '../../backends/kernels';
import { alignment, overlap, widen, type Face } from './align';
import { anchorsOf, decodeFaces, suppress, type Range } from './anchors';

/** A first look may be unsure, since the close look has the last word. */
const FIRST_CONFIDENCE = 0.4;
/** Round things such as fruit reach 0.67 in a close look, and nearly all faces pass 0.8. */
const NEW_FACE_CONFIDENCE = 0.72;
/** A face that is being followed may turn away or blur for a while. */
const KNOWN_FACE_CONFIDENCE = 0.5;
/** The close look shows this much more than the aligned crop. */
const CLOSE_MARGIN = 1.6;
/** A face that fills the picture is found only with room around it. */
const ZOOMED_OUT = 1.7;
/** The full-range detector loses faces under a twentieth of its view, so a larger picture is searched in tiles too. */
const TILED_FROM = 700;

function square(x: number, y: number, side: number): Affine {
  return { a: side, b: 0, c: 0, d: side, x, y };
}

function whole({ width, height }: Source): Affine {
  const side = Math.max(width, height);
  return square((width - side) / 2, (height - side) / 2, side);
}

function tiles({ width, height }: Source): Affine[] {
  const side = 0.42 * Math.max(width, height);
  const starts = (length: number): number[] => {
    const gaps = Math.ceil((length - side) / (0.75 * side));
    return gaps > 0 ? range(gaps + 1).map((i) => ((length - side) * i) / gaps) : [(length - side) / 2];
  };
  return starts(height).flatMap((y) => starts(width).map((x) => square(x, y, side)));
}

interface Detector {
  readonly network: DetectorNetwork;
  readonly anchors: Point[];
}

function openDetector(kernels: Kernels, detector: Range, { metadata, weights }: WeightFile): Detector {
  const graph = JSON.parse(metadata.fusedGraph) as DetectorGraph;
  return { network: new DetectorNetwork(kernels, graph, weights), anchors: anchorsOf(detector) };
}

export class FaceFinder {
  private readonly short: Detector;
  private full?: Detector;

  /** It finds only near faces until it is given the full-range detector. */
  constructor(
    private readonly kernels: Kernels,
    shortRange: WeightFile,
  ) {
    kernels.selfTest(DETECTOR_KERNELS, 1);
    this.short = openDetector(kernels, 'short', shortRange);
  }

  withFullRange(file: WeightFile): this {
    this.full = openDetector(this.kernels, 'full', file);
    return this;
  }

  get seesFar(): boolean {
    return this.full !== undefined;
  }

  private async look(
    { network, anchors }: Detector,
    source: Source,
    view: Affine,
    minConfidence = FIRST_CONFIDENCE,
  ): Promise<Face[]> {
    const { side } = network.graph;
    const outputs = await network.detect(toBatch([cutSquare(source, view, side)]).values);
    return decodeFaces(outputs, anchors, side, view, minConfidence);
  }

  /** The face as it is now, seen close and upright, so that its points do not depend on its size or tilt. */
  async follow(source: Source, face: Face): Promise<Face | undefined> {
    const view = widen(alignment(face.points), CLOSE_MARGIN);
    const faces = await this.look(this.short, source, view, KNOWN_FACE_CONFIDENCE);
    return faces.find(({ box }) => overlap(box, face.box) > 0.4);
  }

  /** The first looks, from near faces to far ones. */
  private looks(source: Source, tiled: boolean): (() => Promise<Face[]>)[] {
    const { short, full } = this;
    const looks = [whole(source), widen(whole(source), ZOOMED_OUT)].map((view) => () => this.look(short, source, view));
    if (!full) return looks;
    looks.push(() => this.look(full, source, whole(source)));
    if (!tiled || Math.max(source.width, source.height) < TILED_FROM) return looks;
    return [
      ...looks,
      async () => suppress((await Promise.all(tiles(source).map((tile) => this.look(full, source, tile)))).flat()),
    ];
  }

  /** The sightings that are none of the `known` faces, and that a close look confirms. */
  private async confirm(source: Source, sightings: readonly Face[], known: readonly Face[]): Promise<Face[]> {
    const faces: Face[] = [];
    const isNew = ({ box }: Face): boolean => [...known, ...faces].every((face) => overlap(face.box, box) < 0.5);
    for (const sighting of sightings) {
      const face = isNew(sighting) ? await this.follow(source, sighting) : undefined;
      if (face && face.confidence >= NEW_FACE_CONFIDENCE && isNew(face)) faces.push(face);
    }
    return faces;
  }

  /**
   * The faces besides those `known`, largest first. `all` searches a still picture through, `largest` stops at the
   * first look that finds a face, and `live` also leaves out the tiles.
   */
  async find(source: Source, aim: 'all' | 'largest' | 'live', known: readonly Face[] = []): Promise<Face[]> {
    const faces: Face[] = [];
    for (const look of this.looks(source, aim !== 'live')) {
      faces.push(...(await this.confirm(source, await look(), [...known, ...faces])));
      if (aim !== 'all' && faces.length > 0) break;
    }
    return faces.sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height);
  }

  /** The faces besides those `known` that one look finds. Each `turn` takes the next of the looks. */
  async glance(source: Source, turn: number, known: readonly Face[]): Promise<Face[]> {
    const looks = this.looks(source, false);
    return this.confirm(source, await looks[turn % looks.length](), known);
  }

  dispose(): void {
    for (const detector of [this.short, this.full]) detector?.network.dispose();
  }
}
