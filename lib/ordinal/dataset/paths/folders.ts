/** The folders above the pictures, as a source of levels and subjects. */
import { LIMITS } from '../../math/limits';
import { range } from '../../math/numbers';
import { AGAINST, amongKnown, weigh, type LabelCandidate, type Weighed } from '../evidence';
import { distinct, sharedStart } from '../../math/lists';
import { wordsOf } from '../../text/typed';
import { innerPath, partsOf, type Location } from './path';
import { splitsOfFolders } from './splits';

/** One depth of folders, with the name that it has for each picture. */
export interface Layer {
  index: number;
  names: (string | undefined)[];
  distinct: string[];
}

const DEEPEST = 12;
/** The evidence against a layer that gives no picture a name. */
const UNCOVERED = -8;

/** Zips count as folders only where nothing else differs, as with `ripe.zip` beside `unripe.zip`. */
function chainsOf(pictures: readonly Location[]): string[][] {
  const above = (path: string): string[] => partsOf(path).slice(0, -1);
  const splits = splitsOfFolders(pictures);
  const keep = (names: string[]): string[] =>
    names.flatMap((name) => (splits.has(name) ? (splits.get(name)?.level ?? []) : name));
  const inner = pictures.map((picture) => keep(above(innerPath(picture))));
  if (distinct(inner.map((chain) => chain.join('/'))).length > 1) return inner;
  const zipName = (name: string): string => name.replace(/(-samples)?\.zip$/i, '');
  return pictures.map(({ path }) => keep(above(path).map(zipName)));
}

/** Whether each of its folders lies within one of the other's, as subjects lie within levels. */
function refines(layer: Layer, other: Layer): boolean {
  const pairs = new Set(layer.names.flatMap((name, i) => (name === undefined ? [] : `${name}/${other.names[i]}`)));
  return (
    other.distinct.length > 1 && layer.distinct.length > other.distinct.length && pairs.size === layer.distinct.length
  );
}

function asCandidate(layer: Layer, all: readonly Layer[]): Layer & LabelCandidate {
  const values = layer.names.filter((name) => name !== undefined);
  const words = layer.distinct.map(wordsOf);
  const areIds = layer.distinct.length > LIMITS.levels || all.some((other) => refines(layer, other));
  const areYears = layer.distinct.every((name) => /^(19|20)\d\d(\D|$)/.test(name));
  const name = areYears ? 'date' : words[0].slice(0, sharedStart(words)).join(' ');
  return {
    ...layer,
    name,
    values,
    bonus: UNCOVERED * (1 - values.length / layer.names.length) + (areIds ? AGAINST.ids : 0),
  };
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

  /** The layers that tell pictures apart or are named like `known` levels, the likeliest to be the levels first. */
  layers(known?: readonly string[]): (Layer & LabelCandidate & Weighed)[] {
    const depth = this.chains.reduce((most, chain) => Math.max(most, chain.length - this.shared), 0);
    const steps = range(Math.min(depth, DEEPEST)).flatMap((step) => [-1 - step, this.shared + step]);
    const layers = [...steps, ...range(known ? this.shared : 0)].map((index) => this.layer(index));
    const same = (a: Layer, b: Layer): boolean => a.names.every((name, i) => name === b.names[i]);
    const useful = layers.filter(
      (layer, i) =>
        (layer.distinct.length > 1 || layer.distinct.some(amongKnown(known))) &&
        !layers.slice(0, i).some((other) => same(layer, other)),
    );
    return weigh(
      useful.map((layer) => asCandidate(layer, useful)),
      known,
    );
  }
}
