/** Every key of the studio. The views act on this table, and `?` shows it. */
import { parseLevel, type Scale } from '@/lib/ordinal';
import { isRange, placeOn, type Place } from '@/lib/ordinal/basics';
import { finerNumber } from '@/lib/studio';

export interface Binding {
  /** Values of `KeyboardEvent.key`, in lower case. */
  readonly keys: readonly string[];
  /** With Ctrl, or ⌘. Otherwise without, unless it is `either`. */
  readonly command?: true | 'either';
  /** It goes on while the key is held. */
  readonly repeats?: true;
  /** The focused control uses these keys too, and comes first: any control, or those that move by arrows. */
  readonly yields?: 'controls' | 'arrows';
  readonly shown: string;
  readonly does: string;
}

const DIGITS = [...'1234567890'];
const MOVES = ['arrowleft', 'arrowright', 'arrowup', 'arrowdown', 'pageup', 'pagedown', 'home', 'end'];
const ZOOM = { keys: ['z'], shown: 'Z', does: 'Zoom in or out' };

export const KEYS = {
  everywhere: {
    help: { keys: ['?'], shown: '?', does: 'Show these keys' },
  },
  history: {
    undo: { keys: ['z'], command: true, shown: 'Ctrl+Z', does: 'Undo the step that the Undo button names' },
    redo: { keys: ['y'], command: true, shown: 'Ctrl+Y', does: 'Redo it, as does Ctrl+Shift+Z' },
  },
  labels: {
    digit: {
      keys: DIGITS,
      shown: '1 … 0',
      does: 'Give that level to the picture or the selection. A number that takes more than one key is typed, and ends with Enter',
    },
  },
  pictures: {
    move: {
      keys: MOVES,
      command: 'either',
      repeats: true,
      yields: 'arrows',
      shown: '← → ↑ ↓',
      does: 'Select a neighbour. Shift extends, and Ctrl only moves. Home, End, Page Up and Page Down go further',
    },
    toggle: {
      keys: [' '],
      command: 'either',
      yields: 'controls',
      shown: 'Space',
      does: 'Add to the selection, or take out',
    },
    all: { keys: ['a'], command: true, shown: 'Ctrl+A', does: 'Select all that are shown' },
    none: { keys: ['escape'], shown: 'Esc', does: 'Clear the selection' },
    choose: { keys: ['l'], shown: 'L', does: 'Choose its label from a list' },
    inspect: { keys: ['enter'], yields: 'controls', shown: 'Enter', does: 'Look closer' },
    remove: { keys: ['delete', 'backspace'], shown: 'Delete', does: 'Remove the selection' },
  },
  inspector: {
    move: {
      keys: ['arrowleft', 'arrowright'],
      repeats: true,
      shown: '← →',
      does: 'Show the picture before, or the next',
    },
    back: { keys: ['z'], command: true, shown: 'Ctrl+Z', does: 'Take back a label that was given there' },
  },
  boxes: {
    add: { keys: ['n'], shown: 'N', does: 'Add a box. Tab goes from box to box' },
    move: {
      keys: MOVES.slice(0, 4),
      repeats: true,
      yields: 'arrows',
      shown: '← → ↑ ↓',
      does: 'Move the box. With Shift, change its size',
    },
    remove: { keys: ['delete', 'backspace'], shown: 'Delete', does: 'Remove the box' },
    none: { keys: ['escape'], shown: 'Esc', does: 'Choose no box' },
    accept: { keys: ['a'], shown: 'A', does: 'Accept all the proposed boxes' },
    complete: { keys: ['c'], shown: 'C', does: 'Mark the picture as complete, and go to the next' },
    turn: { keys: ['pageup', 'pagedown'], shown: 'Page Up, Page Down', does: 'Show the picture before, or the next' },
    zoom: ZOOM,
  },
  rate: {
    back: { keys: ['arrowleft'], shown: '←', does: 'Go back' },
    skip: { keys: ['arrowright', 's'], shown: '→ or S', does: 'Skip the picture' },
    zoom: ZOOM,
    guess: { keys: ['g'], shown: 'G', does: 'Show the model’s guess' },
    accept: { keys: ['enter'], yields: 'controls', shown: 'Enter', does: 'Accept the guess, as the model’s' },
  },
  compare: {
    choose: { keys: ['arrowleft', 'arrowright'], shown: '← →', does: 'The left or the right one is higher' },
    same: { keys: ['arrowdown'], shown: '↓', does: 'They are about the same' },
    skip: { keys: ['s'], shown: 'S', does: 'Skip the pair' },
    zoom: ZOOM,
  },
  order: {
    move: { keys: MOVES, repeats: true, yields: 'arrows', shown: '← → ↑ ↓', does: 'Go to a neighbour' },
    open: { keys: ['enter'], yields: 'controls', shown: 'Enter', does: 'Look closer. In Compare, move a cut here' },
  },
} as const satisfies Record<string, Record<string, Binding>>;

export type Scope = keyof typeof KEYS;

export const SCOPE_TITLES: Record<Scope, string> = {
  everywhere: 'Everywhere',
  history: 'In every view that has Undo',
  labels: 'Wherever a picture can be labelled',
  pictures: 'In Pictures',
  inspector: 'While looking closer',
  boxes: 'In Boxes',
  rate: 'In Rate',
  compare: 'In Compare',
  order: 'In Sort, and in Compare’s order',
};

/** A scale with more levels than this has no row, chip or key for each. */
export const SHORT_SCALE = 12;

/** Whether people give exact numbers within its ranges, such as ages. */
export function takesNumbers({ levels, unit }: Scale): boolean {
  return unit !== undefined && levels.some(isRange);
}

/**
 * The key of each level, or the empty text. Levels count from 1, unless that would let a digit give another mark than
 * its own. A digit that may start a longer number is no key, since typing 10 or 35 would label two pictures.
 */
export function levelKeys(scale: Scale): string[] {
  const labels = scale.levels.map(({ label }) => label);
  if (labels.length > SHORT_SCALE || takesNumbers(scale)) return labels.map(() => '');
  const counted = labels.map((_, level) => DIGITS[level] ?? '');
  const startsLonger = (key: string): boolean =>
    labels.some((label) => label !== key && label.startsWith(key) && /^[\d.]+$/.test(label));
  const misleads = counted.some((key, level) => labels.includes(key) && labels[level] !== key);
  if (
    !misleads &&
    !labels.every((label) => /^\d$/.test(label) || (/^[\d.]+$/.test(label) && labels.includes(label[0])))
  )
    return counted;
  return labels.map((label) => (DIGITS.includes(label) && !startsLonger(label) ? label : ''));
}

/** What a typed label or number stands for. */
export function typedPlace(scale: Scale, text: string): Place | undefined {
  const place = text.trim() ? placeOn(scale, true)(parseLevel(text.trim())) : undefined;
  return place && { level: place.level, value: finerNumber(scale, place) };
}
