/** The pictures that a rater has met, the one on show, and the next few, which are decoded ahead. */
import { create } from 'zustand';
import { useEmbeddingState } from '@/app/_state/embeddings';
import { currentRater } from '@/app/_state/rater';
import { session } from '@/app/_state/studio';
import { drawNext, isOwnLabel, itemsOf, waitingFor, type LabelledItem, type RatingOrder } from '@/lib/studio';

/** With the one on show. */
const AHEAD = 4;

export interface Turn {
  id: number;
  /** The model chose it, so it is not a random draw. */
  picked: boolean;
}

interface Trail {
  /** Whose it is. */
  rater?: string;
  order: RatingOrder;
  showsGuess: boolean;
  /** Rated or skipped, oldest first. */
  past: readonly Turn[];
  /** Gone back to. These show whether they are rated or not. */
  again: readonly Turn[];
  ahead: readonly Turn[];
}

const START = { past: [], again: [], ahead: [] };

export const useTrail = create<Trail>(() => ({ ...START, order: 'picked', showsGuess: false }));

const without = (turns: readonly Turn[], id: number): Turn[] => turns.filter((turn) => turn.id !== id);

/** Leaves the picture behind. */
export function pass(turn: Turn): void {
  useTrail.setState(({ past, again, ahead }) => ({
    past: [...without(past, turn.id), turn],
    again: without(again, turn.id),
    ahead: without(ahead, turn.id),
  }));
}

/** Shows a picture of the trail again. */
export function returnTo(id: number | undefined): void {
  const { past, again } = useTrail.getState();
  const turn = [...past, ...again].find((each) => each.id === id);
  if (turn) useTrail.setState({ past: without(past, turn.id), again: [turn, ...without(again, turn.id)] });
}

export function offerAgain(skipped: readonly LabelledItem[]): void {
  const ids = new Set(skipped.map(({ id }) => id));
  useTrail.setState(({ past }) => ({
    past: past.filter(({ id }) => !ids.has(id)),
    ahead: past.filter(({ id }) => ids.has(id)),
  }));
}

/** The picture on show stays. */
export function changeOrder(order: RatingOrder): void {
  useTrail.setState(({ ahead }) => ({ order, ahead: order === 'name' ? [] : ahead.slice(0, 1) }));
}

/** Until the pictures have been looked through, the model's turns are drawn at random. */
async function nextTurn(open: readonly LabelledItem[]): Promise<Turn> {
  const { order, ahead } = useTrail.getState();
  const { settings } = session.contents.project;
  const labelled = itemsOf(session.contents).filter(({ label }) => isOwnLabel(label));
  const drawn = drawNext(open, { order, turn: labelled.length + ahead.length }, Math.random);
  const { ready } = useEmbeddingState.getState();
  const known = open.filter(({ id }) => ready?.rows.has(id));
  if (!drawn && ready && known.length > 0) {
    const rowsOf = (some: readonly { id: number }[]): number[] => some.flatMap(({ id }) => ready.rows.get(id) ?? []);
    const waiting = rowsOf(known);
    const row = await ready.ranker.pickToRate(rowsOf([...labelled, ...ahead]), waiting, settings.seed).catch(() => -1);
    if (row >= 0) return { id: known[waiting.indexOf(row)].id, picked: true };
  }
  return { id: (drawn ?? open[Math.floor(Math.random() * open.length)]).id, picked: false };
}

let drawing = false;

/** Drops what no longer waits from the next few, and fills them up. */
export async function drawAhead(): Promise<void> {
  if (drawing) return;
  const rater = currentRater();
  if (useTrail.getState().rater !== rater) useTrail.setState({ ...START, rater });
  const trail = useTrail.getState();
  const waiting = waitingFor(rater, itemsOf(session.contents));
  const waits = new Set(waiting.map(({ id }) => id));
  const ahead = trail.ahead.filter(({ id }) => waits.has(id));
  if (ahead.length < trail.ahead.length) useTrail.setState({ ahead });
  const taken = new Set([...trail.past, ...trail.again, ...ahead].map(({ id }) => id));
  const open = waiting.filter(({ id }) => !taken.has(id));
  if (ahead.length >= AHEAD || open.length === 0) return;
  drawing = true;
  const turn = await nextTurn(open).finally(() => (drawing = false));
  const now = useTrail.getState();
  if (now.rater === rater && now.order === trail.order) useTrail.setState({ ahead: [...now.ahead, turn] });
  return drawAhead();
}

session.onOpened(() => useTrail.setState({ ...START, rater: undefined }));
