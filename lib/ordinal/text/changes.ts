/** Where a model breaks: its error under each change, and what to photograph next. */
import type { Change, ChangeFigures, Report, Scale } from '../math/types';
import { grouped } from './amounts';
import { namedInUnit, stepOf } from './step';
import { errorText } from './summary';

/** A change is worth new photos where it raises the error by this share, and by so many levels. */
const WEAK = { share: 0.25, levels: 0.08 };

/** CSS that shows a change on an example: the picture's `filter` and `transform`, and a `veil` to multiply it by. */
export interface Look {
  filter?: string;
  transform?: string;
  veil?: string;
}

function checks(colour: string, size: string): string {
  return `repeating-conic-gradient(${colour} 0 25%, #fff 0 50%) 0 0 / ${size}`;
}

const CHANGES: Record<Change, [name: string, photos: string, look: Look]> = {
  darker: ['Darker', 'in dim light', { filter: 'brightness(.6)' }],
  brighter: ['Brighter', 'in strong light', { filter: 'brightness(1.4)' }],
  warmer: ['Warmer light', 'under lamps', { veil: '#ffe2b8' }],
  cooler: ['Cooler light', 'in shade or daylight', { veil: '#c4e0ff' }],
  uneven: ['Uneven light', 'with shadows across them', { veil: 'radial-gradient(#fff 25%, #444)' }],
  blurred: ['Blurred', 'taken by hand, on the move', { filter: 'blur(1.5px)' }],
  noisy: ['Grainy', 'from the worst camera in use', { veil: checks('#ccc', '3px 2px') }],
  compressed: ['Compressed', 'that were sent through a chat app', { veil: checks('#e4e4e4', '12px 12px') }],
  further: ['Further away', 'from further away', { transform: 'scale(.6)' }],
  closer: ['Closer', 'from closer', { transform: 'scale(1.35)' }],
  stretched: ['Another shape of frame', 'upright and sideways', { transform: 'scaleY(1.35)' }],
  tilted: ['Tilted', 'at a slant', { transform: 'rotate(12deg)' }],
  unlabelled: [
    'Light of the unlabelled pictures',
    'from where those were taken',
    { veil: 'linear-gradient(#fff, #bba)' },
  ],
};

export interface ChangeTable {
  /** Which changes the model was trained to ignore. */
  summary: string;
  method: string;
  columns: string[];
  /** The pictures as taken, and then the worst change first. */
  rows: { look: Look; cells: string[] }[];
}

export function changeTable({ steadiness, figures }: Report, scale: Scale): ChangeTable | undefined {
  if (!steadiness) return undefined;
  const { mirrored, changes } = steadiness;
  const { size, unit } = stepOf(scale);
  const isWeak = ({ mae }: ChangeFigures): boolean =>
    mae - figures.mae > Math.max(WEAK.share * figures.mae, WEAK.levels);
  function adviceOn(each: ChangeFigures): string {
    if (!isWeak(each)) return '';
    return each.ignored ? `Add photos ${CHANGES[each.change][1]}` : 'Keep this the same in every photo';
  }
  const heeded = changes.flatMap(({ change, ignored }) => (ignored ? [] : CHANGES[change][0].toLowerCase()));
  if (!mirrored) heeded.unshift('mirrored');
  const counts = changes.map(({ count }) => count);
  const pictures = [...new Set([Math.min(...counts), Math.max(...counts)])].map(grouped).join(' to ');
  return {
    summary:
      heeded.length === 0
        ? 'It was trained to ignore a mirror image, and each of these changes.'
        : `It was trained to ignore these changes, except those that bear on the label or that you turned off: ${heeded.join(', ')}.`,
    method: `Each change was tried on only ${pictures} of the held-out pictures, so its error is rough. The changes are simulated, and a real lamp or camera may do more harm.`,
    columns: ['Change', namedInUnit('Mean error', unit), 'What to do'],
    rows: [
      { look: {}, cells: ['As taken', errorText(size * figures.mae), ''] },
      ...changes
        .toSorted((a, b) => b.mae - a.mae)
        .map((each) => {
          const [name, , look] = CHANGES[each.change];
          return { look, cells: [name, errorText(size * each.mae), adviceOn(each)] };
        }),
    ],
  };
}
