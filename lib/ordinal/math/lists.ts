export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** All the items that share the highest score. */
export function tiedForBest<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, i) => scores[i] === top);
}

export function commonest<T>(items: Iterable<T>): T | undefined {
  return tiedForBest([...groupBy(items, (item) => item).values()], (group) => group.length)[0]?.[0];
}

/** How many items all the lists start with. */
export function sharedStart<T>(lists: readonly (readonly T[])[]): number {
  const differs = (lists[0] ?? []).findIndex((item, i) => lists.some((list) => list[i] !== item));
  return differs < 0 ? (lists[0]?.length ?? 0) : differs;
}

/** At most so many of the items, evenly spaced. */
export function spreadOver<T>(items: readonly T[], most: number): T[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)]);
}
