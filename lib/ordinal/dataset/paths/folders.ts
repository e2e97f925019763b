/** The folders above the pictures, as a source of levels, subjects and splits. */
import { LIMITS } from '../../math/limits';
import type { Sample } from '../../math/types';
import { distinct, sharedStart } from '../lists';
import { hasOrder } from '../scale/has-order';
import { innerPath, partsOf, splitNamed, withoutEnding, type Location } from './path';

/** One depth of folders, with the name that it has for each picture. */
export interface Layer {
  index: number;
  names: (string | undefined)[];
  distinct: string[];
}

const DEEPEST = 12;

/** Zips count as folders only where nothing else differs, as with `ripe.zip` beside `unripe.zip`. */
function chainsOf(pictures: readonly Location[]): string[][] {
  const above = (path: string): string[] => partsOf(path).slice(0, -1);
  const keep = (names: string[]): string[] => names.filter((name) => splitNamed(name) === undefined);
  const inner = pictures.map((picture) => keep(above(innerPath(picture))));
  if (distinct(inner.map((chain) => chain.join('/'))).length > 1) return inner;
  const zipName = (name: string): string => name.replace(/(-samples)?\.zip$/i, '');
  return pictures.map(({ path }) => keep(above(path).map(zipName)));
}

export class Folders {
  private readonly chains: string[][];
  private readonly shared: number;

  constructor(pictures: readonly Location[]) {
    this.chains = chainsOf(pictures);
    this.shared = sharedStart(this.chains.filter((chain) => chain.length > 0));
  }

  /** A picture that lies loose beside the level folders does not get the name of the folder around them all. */
  layer(index: number): Layer {
    const nested = this.chains.some((chain) => chain.length > this.shared);
    const names = this.chains.map((chain) => (index < 0 && nested ? chain.slice(this.shared) : chain).at(index));
    return { index, names, distinct: distinct(names).filter((name) => name !== undefined) };
  }

  /** The layers that tell pictures apart, the likeliest to be the levels first. */
  layers(): Layer[] {
    const depth = this.chains.reduce((most, chain) => Math.max(most, chain.length - this.shared), 0);
    const steps = Array.from({ length: Math.min(depth, DEEPEST) }, (_, step) => step);
    const layers = steps.flatMap((step) => [this.layer(-1 - step), this.layer(this.shared + step)]);
    const same = (a: Layer, b: Layer): boolean => a.names.every((name, i) => name === b.names[i]);
    const named = ({ names }: Layer): number => names.filter(Boolean).length / names.length;
    const merit = (layer: Layer): number =>
      4 * Math.round(4 * named(layer)) +
      (layer.distinct.length <= LIMITS.levels ? 2 : 0) +
      (hasOrder(layer.distinct) ? 1 : 0) +
      1 / layer.distinct.length;
    return layers
      .filter((layer, i) => layer.distinct.length > 1 && !layers.slice(0, i).some((other) => same(layer, other)))
      .map((layer) => ({ layer, merit: merit(layer) }))
      .sort((a, b) => b.merit - a.merit)
      .map(({ layer }) => layer);
  }
}

/** The innermost folder that names a split. Zips' names count where they differ: `train.zip` beside `val.zip`. */
export function splitsOf(pictures: readonly Location[]): Sample['split'][] {
  const byZip = pictures.map(({ zip }) => splitNamed(withoutEnding(partsOf(zip).at(-1) ?? '')));
  const zipsDiffer = distinct(byZip.filter(Boolean)).length > 1;
  const byFolder = pictures.map(({ path }) => partsOf(path).slice(0, -1).map(splitNamed).findLast(Boolean));
  // A folder named `test` around everything is someone trying things out, and would leave nothing to train on.
  const lone = distinct(byFolder).length === 1 && byFolder[0] !== 'train';
  return byFolder.map((split, i) => (lone ? undefined : split) ?? (zipsDiffer ? byZip[i] : undefined));
}
