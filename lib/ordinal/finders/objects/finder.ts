/** The objects that a model has learned to find, as items. */
import type { Kernels } from '../../backends/kernels';
import { tidy } from '../../backends/tensors';
import type { PixelSource } from '../../images/loops';
import { toBatch } from '../../images/raster';
import { areaOf, WHOLE } from '../../math/boxes';
import { noObject } from '../../math/errors';
import type { Box } from '../../math/types';
import { Network } from '../../models/network';
import { CELL, finderInput, finderLayers, type ObjectModel } from '../../models/object-network';
import { regionItem, type Finder, type Item } from '../finder';
import { boxesOf, type Found } from './cells';
import { ObjectTracker, STAYING } from './tracker';

export interface ObjectFinder extends Finder {
  dispose(): void;
}

function largestFirst<T extends { box: Box }>(some: readonly T[]): T[] {
  return some.toSorted((a, b) => areaOf(b.box) - areaOf(a.box));
}

export function objectFinder(kernels: Kernels, { backbone, weights, side, threshold }: ObjectModel): ObjectFinder {
  const layers = finderLayers(backbone);
  const network = new Network(kernels, layers, { ...backbone.weights, ...weights });
  const { output } = layers[layers.length - 1];

  async function find(source: PixelSource, least: number): Promise<Found[]> {
    const input = regionItem(source, WHOLE).cut(finderInput(source, side));
    const values = await tidy(() => kernels.read(network.run(toBatch([input]), [output])[output]));
    return boxesOf({ width: input.width / CELL, height: input.height / CELL, values }, least);
  }
  async function itemsIn(source: PixelSource): Promise<Item[]> {
    return largestFirst(await find(source, threshold)).map(({ box }) => regionItem(source, box));
  }
  return {
    spec: { view: 'object' },
    runsNetwork: true,
    prefetch: () => undefined,
    load: async () => undefined,
    async main(source, name) {
      const item = (await itemsIn(source)).at(0);
      if (!item) throw noObject(name);
      return item;
    },
    all: async (source) => ({ items: await itemsIn(source), unclear: [] }),
    track() {
      const tracker = new ObjectTracker(threshold);
      return async (frame) =>
        largestFirst(tracker.next(await find(frame, STAYING * threshold))).map((track) => {
          return { ...regionItem(frame, track.box), id: track.id, changed: track.changed, identity: track };
        });
    },
    dispose: () => network.dispose(),
  };
}
