import type { HTMLAttributes, ReactElement } from 'react';
import { LevelMark } from '@/app/_components/level-mark';
import { Thumbnail } from '@/app/_components/thumbnail';
import { BADGE, tileStyle } from '@/app/_components/tile-grid';
import type { Level } from '@/lib/ordinal';
import { sourceOf, baseName, type LabelledItem } from '@/lib/studio';
import { classes } from '@/lib/ui/classes';
import { Check, Layers } from '@/lib/ui/icons';
import type { Copy } from './use-shown';

export interface TileFacts {
  /** Writes the label under the picture, where its section does not say it. */
  showLabel: boolean;
  /** The model's, where the gallery is sorted or filtered by it. */
  answer?: { label: string; differs: boolean };
  burst?: number;
  copy?: Copy;
}

interface TileProps extends HTMLAttributes<HTMLDivElement> {
  item: LabelledItem;
  levels: readonly Level[];
  facts: TileFacts;
  selected: boolean;
  atCursor: boolean;
}

export function Tile({ item, levels, facts, selected, atCursor, ...props }: TileProps): ReactElement {
  const { name, subject, split, label } = item;
  const { showLabel, answer, burst, copy } = facts;
  const level = label && levels[label.level];
  const ranked = label?.by === 'ranking';
  const guess = levels[item.guess ?? -1]?.label;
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
      draggable
      aria-selected={selected}
      aria-label={texts.join(', ')}
      title={texts.join('\n')}
      className={classes(
        tileStyle(selected),
        atCursor && 'group-focus-visible:focus-ring group-focus-visible:outline-offset-1',
      )}
    >
      <div className="relative min-h-0 flex-1">
        <Thumbnail
          of={sourceOf(item)}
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
        {showLabel && label && <LevelMark level={label.level} levelCount={levels.length} />}
        {showLabel && (
          <span className="max-w-3/4 shrink-0 truncate font-semibold text-ink">{level?.label ?? 'Unlabelled'}</span>
        )}
        {group ? <Layers className={classes('size-3 shrink-0', showLabel && 'ml-auto')} /> : null}
        <span className={classes('truncate', showLabel && !group && 'ml-auto')}>{group || baseName(name)}</span>
      </div>
    </div>
  );
}
