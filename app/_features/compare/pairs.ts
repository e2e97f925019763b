/** The pair on show, and the next one, which is decoded ahead. */
import { create } from 'zustand';
import { session } from '@/app/_state/studio';
import { nextPair } from '@/lib/ordinal/basics';
import { itemsOf, outcomesOf } from '@/lib/studio';

const AHEAD = 2;

/** The ids of the left and the right picture. */
export type Pair = readonly [number, number];

export const usePairs = create<{ ahead: readonly Pair[]; skipped: readonly Pair[] }>(() => ({
  ahead: [],
  skipped: [],
}));

/** Pairs that wait or were skipped count as compared, so that other pictures come next. */
export function drawPairs(): void {
  const { ahead, skipped } = usePairs.getState();
  const pictures = itemsOf(session.contents);
  const rows = new Map(pictures.map(({ id }, row) => [id, row]));
  const pairs = ahead.filter((pair) => pair.every((id) => rows.has(id)));
  while (pairs.length < AHEAD && pictures.length > 1) {
    const met = [...skipped, ...pairs].map(([left, right]) => ({ left, right }));
    const outcomes = outcomesOf([...session.contents.project.comparisons, ...met], rows);
    const [left, right] = nextPair(pictures.length, outcomes, Math.random);
    pairs.push([pictures[left].id, pictures[right].id]);
  }
  if (pairs.length !== ahead.length || pairs.some((pair, i) => pair !== ahead[i])) usePairs.setState({ ahead: pairs });
}

export function passPair(skips: boolean): void {
  usePairs.setState(({ ahead, skipped }) => ({
    ahead: ahead.slice(1),
    skipped: skips ? [...skipped, ahead[0]] : skipped,
  }));
}

export function returnToPair(pair: Pair): void {
  usePairs.setState(({ ahead }) => ({ ahead: [pair, ...ahead] }));
}

session.onOpened(() => usePairs.setState({ ahead: [], skipped: [] }));
