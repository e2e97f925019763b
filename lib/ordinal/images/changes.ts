/** A picture as it might have been taken elsewhere: in other light, by a worse camera, or from another spot. */
import { clamp, range } from '../math/numbers';
import { around, type Random } from '../math/random';
import type { Change } from '../math/types';
import { warp, type Raster } from './raster';

/** Lengths in pixels are for a picture with the area of a square of this side. */
const SIDE = 128;
const BLUR_TAPS = 7;
/** The light of a picture is known in so many cells a side. */
const CELLS = 6;

function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}

function sizeOf({ width, height }: Raster): number {
  return Math.sqrt(width * height) / SIDE;
}

/** `valueAt` gets each byte's value, its channel and its pixel. */
function mapped(raster: Raster, valueAt: (value: number, channel: number, x: number, y: number) => number): Raster {
  const { width, height } = raster;
  const data = new Uint8ClampedArray(raster.data.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) for (let c = 0; c < 3; c++, at++) data[at] = valueAt(raster.data[at], c, x, y);
  }
  return { width, height, data };
}

function exposed(raster: Raster, gamma: number, gain: number): Raster {
  const values = range(256).map((value) => 255 * gain * (value / 255) ** gamma);
  return mapped(raster, (value) => values[value]);
}

/** `hue` is an angle from red, through green, to blue. */
function tinted(raster: Raster, hue: number, random: Random): Raster {
  const angle = hue + around(random, Math.PI / 2);
  const strength = between(random, 0.1, 0.26);
  const gains = range(3).map((c) => Math.exp(strength * Math.cos(angle - (2 * Math.PI * c) / 3)));
  return mapped(raster, (value, c) => value * gains[c]);
}

function unevenlyLit(raster: Raster, random: Random): Raster {
  const offCentre = random() / 2;
  const [u, v] = [around(random, offCentre), around(random, offCentre)];
  const fall = between(random, 0.4, 1) / ((Math.abs(u) + 0.5) ** 2 + (Math.abs(v) + 0.5) ** 2);
  const across = range(raster.width).map((x) => fall * (x / raster.width - 0.5 - u) ** 2);
  const down = range(raster.height).map((y) => fall * (y / raster.height - 0.5 - v) ** 2);
  return mapped(raster, (value, _, x, y) => value * (1 - across[x] - down[y]));
}

/** The mean along a line that reaches so far to each side. */
function smeared(raster: Raster, angle: number, reach: number): Raster {
  const { width, height, data } = raster;
  const sums = new Uint16Array(data.length);
  for (const tap of range(BLUR_TAPS)) {
    const along = reach * sizeOf(raster) * ((2 * tap) / (BLUR_TAPS - 1) - 1);
    const [right, down] = [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(along * part));
    for (let y = 0, at = 0; y < height; y++) {
      const row = width * clamp(y + down, 0, height - 1);
      for (let x = 0; x < width; x++) {
        const from = 3 * (row + clamp(x + right, 0, width - 1));
        for (let c = 0; c < 3; c++) sums[at++] += data[from + c];
      }
    }
  }
  return mapped(raster, (_, c, x, y) => sums[3 * (y * width + x) + c] / BLUR_TAPS);
}

function noisy(raster: Raster, random: Random): Raster {
  const reach = between(random, 2.5, 12) * Math.sqrt(sizeOf(raster));
  let grain = 0;
  return mapped(raster, (value, c) => {
    if (c === 0) grain = around(random, reach);
    return value + grain + around(random, reach);
  });
}

/** The mean colour of each cell, where `cellAt` gives a pixel's. */
function cellMeans({ width, height, data }: Raster, cellAt: (x: number, y: number) => number): Float32Array {
  const counts = new Float32Array(cellAt(width - 1, height - 1) + 1);
  const sums = new Float32Array(3 * counts.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = cellAt(x, y);
      counts[cell]++;
      for (let c = 0; c < 3; c++) sums[3 * cell + c] += data[at++];
    }
  }
  return sums.map((total, i) => total / counts[Math.floor(i / 3)]);
}

/** As JPEG does it: blocks share a coarse colour, and lose their faint detail. */
function compressed(raster: Raster, random: Random): Raster {
  const block = Math.ceil(between(random, 1, 4) * sizeOf(raster));
  const step = between(random, 5, 14);
  const columns = Math.ceil(raster.width / block);
  const cellAt = (x: number, y: number): number => Math.floor(y / block) * columns + Math.floor(x / block);
  const means = cellMeans(raster, cellAt);
  const grey = (values: ArrayLike<number>, at: number): number =>
    (values[3 * at] + values[3 * at + 1] + values[3 * at + 2]) / 3;
  return mapped(raster, (_, c, x, y) => {
    const cell = cellAt(x, y);
    const light = grey(means, cell);
    const detail = grey(raster.data, y * raster.width + x) - light;
    const steps = Math.round((2 * light) / step) / 2 + Math.round((means[3 * cell + c] - light) / step);
    return step * steps + (Math.abs(detail) < step / 3 ? 0 : detail);
  });
}

/** What comes into view is the picture's edge drawn out, or half of the time a table of another colour. */
function zoomed(raster: Raster, across: number, down: number, random: Random): Raster {
  const { width, height } = raster;
  const start = (side: number, zoom: number): number => side * (1 - 1 / zoom) * (0.5 + around(random, 0.25));
  const [x, y] = [start(width, across), start(height, down)];
  const view = warp(raster, { a: 1 / across, b: 0, c: 0, d: 1 / down, x, y }, raster, 'edge');
  if (random() < 0.5) return view;
  const light = 255 * random();
  const table = range(3).map(() => light * between(random, 0.85, 1.15));
  const within = (place: number, side: number): boolean => place >= 0 && place <= side;
  return mapped(view, (value, c, u, v) =>
    within(x + (u + 0.5) / across, width) && within(y + (v + 0.5) / down, height) ? value : table[c],
  );
}

function tilted(raster: Raster, random: Random): Raster {
  const angle = Math.sign(random() - 0.5) * between(random, 0.07, 0.25);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [u, v] = [raster.width / 2, raster.height / 2];
  const toInput = { a: cos, b: -sin, c: sin, d: cos, x: u - cos * u + sin * v, y: v - sin * u - cos * v };
  return warp(raster, toInput, raster, 'edge');
}

/** Each draws its strength, and its direction if it has one. */
export const CHANGED: Readonly<Record<Exclude<Change, 'unlabelled'>, (raster: Raster, random: Random) => Raster>> = {
  darker: (raster, random) => exposed(raster, between(random, 0.9, 1.3), between(random, 0.5, 0.85)),
  brighter: (raster, random) => exposed(raster, between(random, 0.7, 1.1), between(random, 1.1, 1.5)),
  warmer: (raster, random) => tinted(raster, Math.PI / 4, random),
  cooler: (raster, random) => tinted(raster, (5 * Math.PI) / 4, random),
  uneven: unevenlyLit,
  blurred(raster, random) {
    const angle = Math.PI * random();
    return smeared(smeared(raster, angle, between(random, 1, 3.5)), angle + Math.PI / 2, between(random, 0, 2));
  },
  noisy,
  compressed,
  further(raster, random) {
    const zoom = between(random, 0.5, 0.9);
    return zoomed(raster, zoom, zoom, random);
  },
  closer(raster, random) {
    const zoom = between(random, 1.1, 1.4);
    return zoomed(raster, zoom, zoom, random);
  },
  stretched(raster, random) {
    const zoom = between(random, 1.15, 1.5) ** Math.sign(random() - 0.5);
    return random() < 0.5 ? zoomed(raster, zoom, 1, random) : zoomed(raster, 1, zoom, random);
  },
  tilted,
};

/** The mean colour of each of 6 × 6 cells. */
export function lightOf(raster: Raster): Float32Array {
  const cell = (place: number, side: number): number => Math.floor((place * CELLS) / side);
  return cellMeans(raster, (x, y) => CELLS * cell(y, raster.height) + cell(x, raster.width));
}

/** `gains` are for the cells of `lightOf`, and pass smoothly into each other. */
export function relit(raster: Raster, gains: Float32Array): Raster {
  const place = (at: number, side: number): number => clamp(((at + 0.5) * CELLS) / side - 0.5, 0, CELLS - 1.001);
  return mapped(raster, (value, c, x, y) => {
    const [u, v] = [place(x, raster.width), place(y, raster.height)];
    const at = 3 * (CELLS * Math.floor(v) + Math.floor(u)) + c;
    const across = (from: number): number => gains[from] + (u % 1) * (gains[from + 3] - gains[from]);
    return value * (across(at) * (1 - (v % 1)) + across(at + 3 * CELLS) * (v % 1));
  });
}
