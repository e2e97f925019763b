/** Drawn pictures whose label is one plain property, for tests and benchmarks. */
import { encode } from 'fast-png';
import type { Sample, Scale } from '../../lib/ordinal';
import { range } from '../../lib/ordinal/math/numbers';
import { around, seeded, shuffled, type Random } from '../../lib/ordinal/math/random';

const SIDE = 96;
const LEVELS = 5;

type Colour = readonly number[];
/** The colour at a place from −0.5 to 0.5, or nothing for the background. */
type Shape = (x: number, y: number) => Colour | false;

function disc(radius: number, colour: Colour, random: Random): Shape {
  const [u, v] = [around(random, 0.06), around(random, 0.06)];
  return (x, y) => Math.hypot(x - u, y - v) < radius && colour;
}

/** `along` goes from 0 to 1. */
const SHAPES = {
  needle(along: number, random: Random): Shape {
    const angle = (along - 0.5) * 2.6 + around(random, 0.08);
    const face = disc(0.42, [235, 235, 230], random);
    return (x, y) => {
      const [out, aside] = [x * Math.sin(angle) - y * Math.cos(angle), x * Math.cos(angle) + y * Math.sin(angle)];
      return out > 0 && out < 0.36 && Math.abs(aside) < 0.02 ? [200, 30, 30] : face(x, y);
    };
  },
  brightness(along: number, random: Random): Shape {
    const light = 60 + 160 * along + around(random, 8);
    const spot = disc(0.2 + around(random, 0.1), [0.8 * light, 0.7 * light, 0.5 * light], random);
    return (x, y) => spot(x, y) || [light, light, light];
  },
  tint(along: number, random: Random): Shape {
    const warmth = 70 * (along - 0.5) + around(random, 3);
    const spot = disc(0.2 + around(random, 0.1), [90 + warmth / 2, 90, 90 - warmth / 2], random);
    return (x, y) => spot(x, y) || [160 + warmth, 160, 160 - warmth];
  },
  size: (along: number, random: Random): Shape =>
    disc(0.14 + 0.26 * along + around(random, 0.01), [40, 90, 160], random),
  'plain bar':
    (along: number): Shape =>
    (x, y) =>
      Math.abs(y) < 0.1 && x > -0.47 && x + 0.47 < 0.94 * along && [30, 100, 200],
  bar(along: number, random: Random): Shape {
    const middle = around(random, 0.2);
    const colour = range(3).map(() => 90 * random());
    return (x, y) => Math.abs(x - middle) < 0.15 && 0.47 - y < 0.04 + 0.9 * along && y < 0.47 && colour;
  },
};

export type Drawn = keyof typeof SHAPES;

function pictureOf(width: number, height: number, colourAt: (x: number, y: number) => Colour): Blob {
  const data = new Uint8ClampedArray(3 * width * height);
  for (let at = 0; at < width * height; at++)
    data.set(colourAt((at % width) / width, Math.floor(at / width) / height), 3 * at);
  return new Blob([new Uint8Array(encode({ width, height, channels: 3, data }))]);
}

function drawPicture(kind: Drawn, along: number, random: Random): Blob {
  const shape = SHAPES[kind](along, random);
  const background = range(3).map(() => 170 + around(random, kind === 'plain bar' ? 0 : 15));
  return pictureOf(SIDE, SIDE, (x, y) => shape(x - 0.5, y - 0.5) || background);
}

/** On five levels. */
export function drawnSet(kind: Drawn, count: number, seed: number): { samples: Sample[]; scale: Scale } {
  const random = seeded(seed, 27);
  const samples = range(count).map((row) => {
    const level = row % LEVELS;
    return { name: `${row}.png`, level, image: drawPicture(kind, level / (LEVELS - 1), random) };
  });
  return { samples, scale: { levels: range(LEVELS).map((level) => ({ label: `${level + 1}`, value: level + 1 })) } };
}

/** Bars from 0 to 100, in three bands. */
export function drawnBars(kind: Drawn, count: number, seed: number): { samples: Sample[]; scale: Scale } {
  const random = seeded(seed, 28);
  const ends = [0, 33, 67, 100];
  const samples = range(count).map((row) => {
    const value = 100 * random();
    const level = ends.findLastIndex((end) => value >= end);
    return { name: `${row}.png`, level, value, image: drawPicture(kind, value / 100, random) };
  });
  const levels = range(3).map((k) => ({ label: `${ends[k]}-${ends[k + 1]}`, min: ends[k], max: ends[k + 1] }));
  return { samples, scale: { levels, unit: 'mm' } };
}

export const traysScale: Scale = { levels: ['unripe', 'ripe', 'overripe'].map((label) => ({ label })) };

/** Pictures of 240 × 180 with up to `most` discs, a sample for each. With none, each picture is one sample with no region. */
export function drawnTrays(count: number, seed: number, most = 4): Sample[] {
  const random = seeded(seed, 29);
  return range(count).flatMap((tray) => {
    const cells = shuffled(range(6), random).slice(0, most - (most > 0 ? tray % 3 : 0));
    const discs = cells.map((cell, i) => {
      const radius = 0.1 + around(random, 0.025);
      const [x, y] = [
        ((cell % 3) + 0.5) / 3 + around(random, 0.03),
        (Math.floor(cell / 3) + 0.5) / 2 + around(random, 0.06),
      ];
      const level = (tray + i) % 3;
      const colour = [60 + 85 * level, 170 - 65 * level, 40].map((value) => value + around(random, 15));
      return { x, y, radius, level, colour };
    });
    const ground = range(3).map(() => 205 + around(random, 20));
    const image = pictureOf(
      240,
      180,
      (u, v) => discs.find(({ x, y, radius }) => Math.hypot(u - x, 0.75 * (v - y)) < radius)?.colour ?? ground,
    );
    const name = `${tray}.png`;
    const boxes = discs.map(({ x, y, radius, level }) => {
      return {
        name,
        image,
        level,
        region: { x: x - radius, y: y - radius / 0.75, width: 2 * radius, height: (2 * radius) / 0.75 },
      };
    });
    return most > 0 ? boxes : { name, image, level: 0 };
  });
}
