import type { HTMLAttributes, ReactElement } from 'react';
import { classes } from '@/app/_ui/classes';
import { Check } from '@/app/_ui/icons';
import type { ProjectPicture } from '@/lib/studio';
import { Thumbnail } from './thumbnail';

export type Copy = 'duplicate' | 'conflict';

interface TileProps extends HTMLAttributes<HTMLDivElement> {
  picture: ProjectPicture;
  levelLabel: string;
  /** Writes the label on the tile, where its section does not say it. */
  showLabel: boolean;
  copy?: Copy;
  selected: boolean;
  atCursor: boolean;
}

const BADGE = 'max-w-full truncate rounded px-1 text-[11px]/4 font-semibold';

export function Tile({ picture, levelLabel, showLabel, copy, selected, atCursor, ...props }: TileProps): ReactElement {
  const { name, subject, split, hash } = picture;
  const test = split === 'test';
  const facts = [
    name,
    levelLabel,
    subject && `subject ${subject}`,
    test && 'test set',
    copy && (copy === 'conflict' ? 'duplicate with another label' : 'duplicate'),
  ].filter(Boolean);
  return (
    <div
      {...props}
      role="option"
      draggable
      aria-selected={selected}
      aria-label={facts.join(', ')}
      title={facts.join('\n')}
      className={classes(
        'relative min-w-0 cursor-pointer overflow-hidden rounded-lg select-none',
        atCursor && 'group-focus-visible:focus-ring',
      )}
    >
      <Thumbnail hash={hash} className="absolute inset-0 size-full object-cover" />
      {selected && (
        <div className="absolute inset-0 rounded-lg border-3 border-accent bg-accent/20">
          <Check strokeWidth={3} className="size-5 rounded-br-md bg-accent p-0.5 text-on-accent" />
        </div>
      )}
      <div aria-hidden className="absolute inset-x-1 bottom-1 flex flex-wrap gap-0.5">
        {showLabel && <span className={classes(BADGE, 'bg-surface')}>{levelLabel}</span>}
        {test && <span className={classes(BADGE, 'bg-surface')}>test</span>}
        {copy === 'duplicate' && <span className={classes(BADGE, 'bg-warning-soft text-warning')}>copy</span>}
        {copy === 'conflict' && <span className={classes(BADGE, 'bg-danger-soft text-danger')}>conflict</span>}
      </div>
    </div>
  );
}
