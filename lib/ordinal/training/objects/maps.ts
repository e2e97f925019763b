/** The frozen backbone's maps of whole pictures, which the finder learns from. */
import type { Kernels } from '../../backends/kernels';
import { tidy } from '../../backends/tensors';
import { CHANGED } from '../../images/changes';
import { toBatch, warp, type Raster } from '../../images/raster';
import { areaOf, clipped } from '../../math/boxes';
import { sum } from '../../math/numbers';
import { around, type Random } from '../../math/random';
import type { Box } from '../../math/types';
import type { Grid, OwnBackbone } from '../../models/backbone';
import { channelsOf } from '../../models/graph';
import { Network } from '../../models/network';
import { CELL, tapsOf } from '../../models/object-network';

const ZOOM = 0.3;
const STRETCH = 0.15;
const SHIFT = 0.1;
/** A box stays a target while this much of it is in view. */
const IN_VIEW = 0.4;
const LIGHTS = [CHANGED.darker, CHANGED.brighter, CHANGED.warmer, CHANGED.cooler, CHANGED.blurred, CHANGED.noisy];

/** Boxes are fractions of the picture. */
export interface Boxed<Picture> {
  readonly picture: Picture;
  readonly boxes: readonly Box[];
}

/** The picture from another distance and side, and half of the time in other light. */
export function varied({ picture, boxes }: Boxed<Raster>, random: Random): Boxed<Raster> {
  const zoom = Math.exp(around(random, ZOOM));
  // A negative zoom mirrors the picture.
  const [across, down] = [random() < 0.5 ? -zoom : zoom, zoom].map((each) => each * Math.exp(around(random, STRETCH)));
  const [x, y] = [across, down].map((each) => 0.5 - 0.5 / each + around(random, SHIFT));
  const toInput = { a: 1 / across, b: 0, c: 0, d: 1 / down, x: x * picture.width, y: y * picture.height };
  const moved = warp(picture, toInput, picture, 'black');
  return {
    picture: random() < 0.5 ? LIGHTS[Math.floor(random() * LIGHTS.length)](moved, random) : moved,
    boxes: boxes.flatMap((box) => {
      const [width, height] = [across * box.width, down * box.height];
      const [left, top] = [across * (box.x - x) + Math.min(0, width), down * (box.y - y) + Math.min(0, height)];
      const seen = clipped({ x: left, y: top, width: Math.abs(width), height: Math.abs(height) });
      return seen.width > 0 && areaOf(seen) >= IN_VIEW * Math.abs(width * height) ? seen : [];
    }),
  };
}

export class MapNetwork extends Network {
  /** Of each tap, in their order. */
  readonly channels: readonly number[];
  private readonly outputs: readonly number[];

  constructor(kernels: Kernels, backbone: OwnBackbone) {
    const { layers, taps } = tapsOf(backbone);
    super(kernels, layers, backbone.weights);
    this.channels = taps.map(channelsOf);
    this.outputs = taps.map(({ output }) => output);
  }

  /** For each cell, the channels of all the taps. */
  async mapsOf(picture: Raster): Promise<Grid> {
    const { kernels, outputs, channels } = this;
    const [width, height] = [picture.width / CELL, picture.height / CELL];
    const taps = await tidy(() => {
      const maps = this.run(toBatch([picture]), outputs);
      const enlarged = outputs.map((output, i) => {
        const map = maps[output];
        if (map.shape[1] === height) return map;
        return kernels.upsampleAdd(kernels.upload(new Float32Array(0), [1, height, width, channels[i]]), map);
      });
      return Promise.all(enlarged.map((map) => kernels.read(map)));
    });
    const values = new Float32Array(width * height * sum(channels));
    for (let cell = 0, at = 0; cell < width * height; cell++) {
      for (const [i, count] of channels.entries()) {
        values.set(taps[i].subarray(cell * count, (cell + 1) * count), at);
        at += count;
      }
    }
    return { width, height, values };
  }
}
