import { around, type Random } from '../math/random';
import type { Augmentation } from '../math/types';
import { warp, type Raster } from './raster';

const ZOOM = 0.1;
const TURN = (6 * Math.PI) / 180;
const SHIFT = 0.03;
const BRIGHTNESS = 0.2;
const TINT = 0.06;

/** A fresh view of a picture: ±10% zoom, ±6° turn, ±3% shift, and perhaps a mirror or other light. */
export function augment(raster: Raster, { mirror, geometry, colour }: Augmentation, random: Random): Raster {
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
  const view = warp(raster, { a, b, c, d, x, y }, raster, 'edge');
  if (colour) {
    const brightness = 1 + around(random, BRIGHTNESS);
    const gains = [0, 1, 2].map(() => brightness * (1 + around(random, TINT)));
    for (let i = 0; i < view.data.length; i++) view.data[i] *= gains[i % 3];
  }
  return view;
}
