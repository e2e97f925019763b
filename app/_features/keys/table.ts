/** Every key of the studio. The views act on this table, and `?` shows it. */
import type { Level } from '@/lib/ordinal';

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
    label: { keys: DIGITS, shown: '1 … 0', does: 'Label the selection, and go to the next picture' },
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
    label: { keys: DIGITS, shown: '1 … 0', does: 'Label the picture' },
    back: { keys: ['z'], command: true, shown: 'Ctrl+Z', does: 'Take back a label that was given there' },
  },
  rate: {
    label: { keys: DIGITS, shown: '1 … 0', does: 'Rate the picture. On a long scale, type its number and press Enter' },
    erase: { keys: ['backspace'], shown: 'Backspace', does: 'Erase the number that was typed' },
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
  sort: {
    label: { keys: DIGITS, shown: '1 … 0', does: 'Correct the picture, and go to the next' },
  },
} as const satisfies Record<string, Record<string, Binding>>;

export type Scope = keyof typeof KEYS;

export const SCOPE_TITLES: Record<Scope, string> = {
  everywhere: 'Everywhere',
  history: 'In every view that has Undo',
  pictures: 'In Pictures',
  inspector: 'While looking closer',
  rate: 'In Rate',
  compare: 'In Compare',
  order: 'In Sort, and in Compare’s order',
  sort: 'In Sort',
};

/** A scale with more levels than this has no row, chip or key for each. */
export const SHORT_SCALE = 12;

/**
 * The key of each level, or the empty text. Levels count from 1, unless that would let a digit give another mark than
 * its own. A long scale has none, since typing 35 would label two pictures.
 */
export function levelKeys(levels: readonly Level[]): string[] {
  const labels = levels.map(({ label }) => label);
  if (labels.length > SHORT_SCALE) return labels.map(() => '');
  const counted = labels.map((_, level) => DIGITS[level] ?? '');
  const misleads = counted.some((key, level) => labels.includes(key) && labels[level] !== key);
  if (!misleads && !labels.every((label) => DIGITS.includes(label))) return counted;
  return labels.map((label) => (DIGITS.includes(label) ? label : ''));
}

export function levelOfKey<Own extends Level>(levels: readonly Own[], key: string): Own | undefined {
  const keys = levelKeys(levels);
  return levels.find((_, level) => keys[level] === key);
}
