/** What the network sees of a picture, and the features that it finds there. Training and prediction share this. */
import { noFace } from '../math/errors';
import { midway } from '../math/numbers';
import { LEAST_OVERSAMPLING } from '../math/reduction';
import type { Box, Size } from '../math/types';
import { alignment, type Face } from './faces/align';
import type { FaceFinder } from './faces/finder';
import { largestFace } from './faces/search';
import type { Preprocessing } from '../files/manifest';
import type { Decoding, Enough } from '../images/decode';
import { cutSquare, mirror, resize, toBatch, warp, type Affine, type Raster } from '../images/raster';
import type { Source } from '../images/source';
import { byRange } from '../images/value-range';
import type { Extractor } from '../models/extractor';

export interface View {
  readonly raster: Raster;
  /** Where the unit square of the view lies in the picture, in pixels. */
  readonly place: Affine;
  readonly box: Box;
}

/** How a model's pictures are read. */
export function decodingFor(preprocessing: Preprocessing): Decoding {
  const { valueRange } = preprocessing;
  return { reduced: enoughFor(preprocessing), range: valueRange === 'own' ? undefined : byRange(valueRange) };
}

/** A face may be small in its picture, so only a view of the frame can do with fewer pixels. */
function enoughFor({ view, decoding, region, width, height }: Preprocessing): Enough | undefined {
  if (view !== 'frame' || decoding !== 'reduced') return undefined;
  return (size) =>
    size.width * (region?.width ?? 1) >= LEAST_OVERSAMPLING * width &&
    size.height * (region?.height ?? 1) >= LEAST_OVERSAMPLING * height;
}

export function faceView(source: Source, face: Face, { width }: Preprocessing): View {
  const place = alignment(face.points);
  return { raster: cutSquare(source, place, width), place, box: face.box };
}

function frameView(source: Source, preprocessing: Preprocessing): View {
  const { x, y, width, height } = preprocessing.region ?? { x: 0, y: 0, width: 1, height: 1 };
  const box = {
    x: x * source.width,
    y: y * source.height,
    width: width * source.width,
    height: height * source.height,
  };
  const place = { a: box.width, b: 0, c: 0, d: box.height, x: box.x, y: box.y };
  return { raster: resize(source, box, preprocessing), place, box };
}

/** With a finder, the largest face. Without, the model's region or the whole frame. */
export async function viewsOf(
  source: Source,
  name: string,
  sizes: readonly Preprocessing[],
  finder?: FaceFinder,
): Promise<View[]> {
  if (!finder) return sizes.map((size) => frameView(source, size));
  const face = await largestFace(finder, source);
  if (!face) throw noFace(name);
  return sizes.map((size) => faceView(source, face, size));
}

export async function viewOf(
  source: Source,
  name: string,
  preprocessing: Preprocessing,
  finder?: FaceFinder,
): Promise<View> {
  return (await viewsOf(source, name, [preprocessing], finder))[0];
}

/**
 * A part's own input, from the model's. Bilinear sampling needs no wider filter, as a part is never less than half the
 * size, and every export format has it.
 */
export function partView(input: Raster, { width, height }: Size): Raster {
  if (width === input.width && height === input.height) return input;
  const toInput = { a: input.width / width, b: 0, c: 0, d: input.height / height, x: 0, y: 0 };
  return warp(input, toInput, { width, height }, 'edge');
}

/** One vector for each raster. */
export async function featuresOf(
  network: Extractor,
  rasters: readonly Raster[],
  mirrored: boolean,
): Promise<Float32Array[]> {
  const all = await network.features(toBatch(mirrored ? [...rasters, ...rasters.map(mirror)] : rasters));
  const length = all.length / rasters.length / (mirrored ? 2 : 1);
  const vector = (index: number): Float32Array => all.slice(index * length, (index + 1) * length);
  return rasters.map((_, index) => (mirrored ? midway(vector(index), vector(rasters.length + index)) : vector(index)));
}
