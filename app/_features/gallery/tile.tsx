import type { HTMLAttributes, ReactElement } from 'react';
import { classes } from '@/lib/ui/classes';
import { Check, Layers } from '@/lib/ui/icons';
import { baseName, type ProjectPicture } from '@/lib/studio';
import { LevelMark } from './level-mark';
import { Thumbnail } from './thumbnail';
import type { Copy } from './use-shown';

export interface TileFacts {
  level?: { label: string; index: number; count: number };
  /** Writes the label under the picture, where its section does not say it. */
  showLabel: boolean;
  /** The model's, where the gallery is sorted or filtered by it. */
  answer?: { label: string; differs: boolean };
  /** Its label comes from cuts through a ranking. */
  ranked: boolean;
  /** The model's answer that someone has accepted. */
  guess?: string;
  burst?: number;
  copy?: Copy;
}

interface TileProps extends HTMLAttributes<HTMLDivElement> {
  picture: ProjectPicture;
  facts: TileFacts;
  selected: boolean;
  atCursor: boolean;
}

export const BADGE = 'max-w-full truncate rounded px-1 text-[11px]/4 font-semibold';

export function Tile({ picture, facts, selected, atCursor, ...props }: TileProps): ReactElement {
  const { name, subject, split, hash } = picture;
  const { level, showLabel, answer, ranked, guess, burst, copy } = facts;
  const test = split === 'test';
  const group = subject ?? (burst && `burst ${burst}`);
  const texts = [
    name,
    level?.label ?? 'unlabelled',
    ranked && 'from the ranking',
    guess !== undefined && `accepted guess ${guess}`,
    subject ? `subject ${subject}` : group,
    test && 'test set',
    copy && (copy === 'conflict' ? 'duplicate with another label' : 'duplicate'),
    answer && `the model answers ${answer.label}`,
  ].filter(Boolean);
  return (
    <div
      {...props}
      role="option"
      draggable
      aria-selected={selected}
      aria-label={texts.join(', ')}
      title={texts.join('\n')}
      className={classes(
        'relative flex min-w-0 cursor-pointer touch-manipulation flex-col rounded-lg p-1 select-none',
        selected ? 'bg-accent-soft ring-2 ring-accent ring-inset' : 'hover:bg-sunken',
        atCursor && 'group-focus-visible:focus-ring group-focus-visible:outline-offset-1',
      )}
    >
      <div className="relative min-h-0 flex-1">
        <Thumbnail
          of={hash}
          className={classes('absolute inset-0 size-full rounded-md object-contain', selected && 'bg-transparent')}
        />
        {selected && (
          <Check strokeWidth={3} className="absolute top-1 left-1 size-5 rounded-full bg-accent p-1 text-on-accent" />
        )}
        <div aria-hidden className="absolute inset-x-1 bottom-1 flex flex-wrap gap-0.5">
          {answer && (
            <span className={classes(BADGE, answer.differs ? 'bg-warning-soft text-warning' : 'bg-surface')}>
              model: {answer.label}
            </span>
          )}
          {ranked && <span className={classes(BADGE, 'bg-surface')}>ranked</span>}
          {guess !== undefined && <span className={classes(BADGE, 'bg-surface')}>guess: {guess}</span>}
          {test && <span className={classes(BADGE, 'bg-surface')}>test</span>}
          {copy === 'duplicate' && <span className={classes(BADGE, 'bg-warning-soft text-warning')}>copy</span>}
          {copy === 'conflict' && <span className={classes(BADGE, 'bg-danger-soft text-danger')}>conflict</span>}
        </div>
      </div>
      <div aria-hidden className="flex h-5 shrink-0 items-center gap-1 px-0.5 pt-0.5 text-xs text-muted">
        {showLabel && level && <LevelMark level={level.index} levelCount={level.count} />}
        {showLabel && (
          <span className="max-w-3/4 shrink-0 truncate font-semibold text-ink">{level?.label ?? 'Unlabelled'}</span>
        )}
        {group ? <Layers className={classes('size-3 shrink-0', showLabel && 'ml-auto')} /> : null}
        <span className={classes('truncate', showLabel && !group && 'ml-auto')}>{group || baseName(name)}</span>
      </div>
    </div>
  );
}
