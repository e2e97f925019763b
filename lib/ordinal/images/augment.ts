import { around, type Random } from '../math/random';
import { warp, type Raster } from './raster';

const ZOOM = 0.1;
const TURN = (6 * Math.PI) / 180;
const SHIFT = 0.03;

export type Variation = Record<'mirror' | 'geometry', boolean>;

/** A fresh view of a picture: ±10% zoom, ±6° turn, ±3% shift, and perhaps a mirror. */
export function augment(raster: Raster, { mirror, geometry }: Variation, random: Random): Raster {
  const { width, height } = raster;
  const vary = (reach: number): number => (geometry ? around(random, reach) : 0);
  const zoom = 1 + vary(ZOOM);
  const turn = vary(TURN);
  const flip = mirror && random() < 0.5 ? -1 : 1;
  const a = flip * zoom * Math.cos(turn);
  const b = -zoom * Math.sin(turn);
  const c = flip * zoom * Math.sin(turn);
  const d = zoom * Math.cos(turn);
  const x = width * (0.5 + vary(SHIFT)) - (a * width + b * height) / 2;
  const y = height * (0.5 + vary(SHIFT)) - (c * width + d * height) / 2;
  return warp(raster, { a, b, c, d, x, y }, raster, 'edge');
}
