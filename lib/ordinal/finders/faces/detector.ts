/** Detects faces: a scan of the whole picture, and then an upright close-up of each face. */
import { DETECTOR_KERNELS, type Kernels } from '../../backends/kernels';
import type { WeightFile } from '../../files/safetensors';
import type { PixelSource } from '../../images/loops';
import { cutSquare, toBatch, type Affine } from '../../images/raster';
import { DetectorNetwork, type DetectorGraph, type Point } from '../../models/detector';
import { alignment, isNew, largestFirst, overlap, widen, type Face } from './align';
import { anchorsOf, decodeFaces, type Range } from './anchors';
import { whole } from './squares';

/** A scan may be unsure, since the close-up has the last word. */
const FIRST_CONFIDENCE = 0.4;
/** Round things such as fruit reach 0.67 in a close-up, and nearly all faces pass 0.8. */
export const NEW_FACE_CONFIDENCE = 0.72;
/** A face that is being followed may turn away or blur for a while. */
const KNOWN_FACE_CONFIDENCE = 0.5;
/** The close-up shows this much more than the aligned crop. */
const CLOSE_MARGIN = 1.6;
/** A face that fills the picture is found only with room around it. */
const ZOOMED_OUT = 1.7;

export function closeView({ points }: Face): Affine {
  return widen(alignment(points), CLOSE_MARGIN);
}

interface Detector {
  readonly network: DetectorNetwork;
  readonly anchors: Point[];
}

function openDetector(kernels: Kernels, detector: Range, { metadata, weights }: WeightFile): Detector {
  const graph = JSON.parse(metadata.fusedGraph) as DetectorGraph;
  return { network: new DetectorNetwork(kernels, graph, weights), anchors: anchorsOf(detector) };
}

export class FaceDetector {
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

  /** What one detector sees in a square of the picture. */
  async detect(range: Range, source: PixelSource, view: Affine, minConfidence = FIRST_CONFIDENCE): Promise<Face[]> {
    const { network, anchors } = this[range] ?? this.short;
    const { side } = network.graph;
    const outputs = await network.detect(toBatch([cutSquare(source, view, side)]).values);
    return decodeFaces(outputs, anchors, side, view, minConfidence);
  }

  /** The face as it is now, seen close and upright, so that its points do not depend on its size or tilt. */
  async follow(source: PixelSource, face: Face, view = closeView(face)): Promise<Face | undefined> {
    const faces = await this.detect('short', source, view, KNOWN_FACE_CONFIDENCE);
    return faces.find(({ box }) => overlap(box, face.box) > 0.4);
  }

  /** The scans of a whole picture, from near faces to far ones. */
  scans(source: PixelSource): (() => Promise<Face[]>)[] {
    const scans = [whole(source), widen(whole(source), ZOOMED_OUT)].map(
      (view) => () => this.detect('short', source, view),
    );
    return this.seesFar ? [...scans, () => this.detect('full', source, whole(source))] : scans;
  }

  /** A frame's faces besides those `known` that one scan finds. Each `turn` takes the next scan. */
  async glance(source: PixelSource, turn: number, known: readonly Face[]): Promise<Face[]> {
    const scans = this.scans(source);
    const faces = [...known];
    for (const sighting of await scans[turn % scans.length]()) {
      const face = isNew(sighting, faces) ? await this.follow(source, sighting) : undefined;
      if (face && face.confidence >= NEW_FACE_CONFIDENCE && isNew(face, faces)) faces.push(face);
    }
    return faces.slice(known.length);
  }

  /** As `glance`, with each scan in turn until one finds a face. */
  async find(source: PixelSource, known: readonly Face[]): Promise<Face[]> {
    for (const turn of this.scans(source).keys()) {
      const faces = await this.glance(source, turn, known);
      if (faces.length > 0) return faces.sort(largestFirst);
    }
    return [];
  }
}
