/** From a picture to its items: the parts of it that a model gives an answer for. */
import type { PixelSource } from '../images/loops';
import { resize, type Affine, type Raster } from '../images/raster';
import { scaledBox, WHOLE } from '../math/boxes';
import type { Box, Size } from '../math/types';

/** Names a finder, in a model's file and to another worker. */
export interface FinderSpec {
  readonly view: 'frame' | 'face' | 'object';
  readonly region?: Box;
}

export interface Item {
  /** In pixels of the upright picture. */
  readonly box: Box;
  /** Where the unit square of the network's input lies in the picture. */
  readonly place: Affine;
  /** The network's input. The picture must still be open. */
  cut(size: Size): Raster;
}

export interface TrackedItem extends Item {
  readonly id: number;
  /** Whether it has done more than slide since the frame before. */
  readonly changed: boolean;
  /** The same object for as long as the item shows the same thing. After a cut in a video it is a new one. */
  readonly identity: object;
}

export interface Finder {
  readonly spec: FinderSpec;
  /** Such a finder needs the device, so a worker that only decodes cannot run it. */
  readonly runsNetwork: boolean;
  /** Starts to download what it needs. If that fails, `load` tries again and says why. */
  prefetch(): void;
  /** Await this before decoding a picture, so that none is held open during a download. */
  load(): Promise<unknown>;
  /** The item that stands for the whole picture. It rejects if there is none; `name` is for that error. */
  main(source: PixelSource, name: string): Promise<Item>;
  /** Largest first. `unclear` are places that may hold another item. */
  all(source: PixelSource): Promise<{ items: Item[]; unclear: Box[] }>;
  /** Gives a function that follows the items through the frames of one video, largest first. */
  track(): (frame: PixelSource) => Promise<TrackedItem[]>;
}

/** A picture that is `cropped` to its item already is read as a whole. */
export function finderSpec({ view, region }: FinderSpec, cropped = false): FinderSpec {
  return { view: cropped ? 'frame' : view, region };
}

/** `region` is in fractions of the picture. */
export function regionItem(source: PixelSource, region: Box): Item {
  const box = scaledBox(region, source);
  const place = { a: box.width, b: 0, c: 0, d: box.height, x: box.x, y: box.y };
  return { box, place, cut: (size) => resize(source, box, size) };
}

/** One item in every picture: the region, or else all of it. */
export function frameFinder(region = WHOLE): Finder {
  const itemIn = (source: PixelSource): Item => regionItem(source, region);
  return {
    spec: { view: 'frame', region },
    runsNetwork: false,
    prefetch: () => undefined,
    load: async () => undefined,
    main: async (source) => itemIn(source),
    all: async (source) => ({ items: [itemIn(source)], unclear: [] }),
    track() {
      const identity = {};
      return async (frame) => [{ ...itemIn(frame), id: 0, changed: true, identity }];
    },
  };
}
