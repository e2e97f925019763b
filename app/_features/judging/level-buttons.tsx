'use client';
import type { ReactElement } from 'react';
import { LevelMark } from '@/app/_features/gallery/level-mark';
import { Thumbnail } from '@/app/_features/gallery/thumbnail';
import { levelKeys, SHORT_SCALE } from '@/app/_features/keys/table';
import type { Level } from '@/lib/ordinal';
import { classes } from '@/lib/ui/classes';
import { SingleClickButton } from '@/lib/ui/single-click-button';

/** So many examples stand over a long scale. */
const MOST_ANCHORS = 8;

interface LevelButtonsProps {
  /** Each button is named by it and its level, as in "Rate as ripe". */
  verb: string;
  levels: readonly Level[];
  chosen?: number;
  /** For each level, the hash of a picture that shows it. */
  anchors?: readonly (string | undefined)[];
  onChoose: (level: number) => void;
}

function AnchorRow({ levels, anchors = [] }: Pick<LevelButtonsProps, 'levels' | 'anchors'>): ReactElement {
  const known = anchors.flatMap((hash, level) => (hash ? { hash, level } : []));
  const step = Math.max(1, (known.length - 1) / (MOST_ANCHORS - 1));
  const shown = Array.from({ length: Math.min(known.length, MOST_ANCHORS) }, (_, i) => known[Math.round(i * step)]);
  return (
    <ul aria-label="Examples" className="flex h-16 justify-center gap-1.5 text-center text-xs">
      {shown.map(({ hash, level }) => (
        <li key={level} className="w-12 min-w-0">
          <Thumbnail of={hash} className="h-12 w-full rounded-md object-cover" />
          <p className="truncate">{levels[level].label}</p>
        </li>
      ))}
    </ul>
  );
}

/** The whole scale as buttons. Nothing in it moves as examples arrive. */
export function LevelButtons({ verb, levels, chosen, anchors, onChoose }: LevelButtonsProps): ReactElement {
  const [keys, isLong] = [levelKeys(levels), levels.length > SHORT_SCALE];
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {isLong && anchors && <AnchorRow levels={levels} anchors={anchors} />}
      <div
        role="group"
        aria-label="The scale"
        className={classes('flex flex-wrap justify-center gap-1 sm:gap-1.5', isLong && 'max-h-32 overflow-y-auto')}
      >
        {levels.map(({ label }, level) => (
          <SingleClickButton
            key={level}
            size="small"
            aria-label={`${verb} ${label}`}
            aria-current={level === chosen}
            data-selected={level === chosen || undefined}
            title={label}
            className={classes(
              'touch-manipulation',
              isLong ? 'min-w-10 px-1!' : 'min-h-10 max-w-36! min-w-0 grow basis-13 flex-col gap-1! p-1!',
            )}
            onPress={() => onChoose(level)}
          >
            {!isLong && anchors && (
              <span className="block h-12 w-full overflow-hidden rounded-md bg-sunken md:h-20 short:h-10">
                {anchors[level] && <Thumbnail of={anchors[level]} className="size-full object-cover" />}
              </span>
            )}
            <span className="flex max-w-full items-center gap-1.5">
              {!isLong && (
                <span className="flex max-sm:hidden short:hidden">
                  <LevelMark level={level} levelCount={levels.length} />
                </span>
              )}
              <span className="truncate max-sm:text-xs">{label}</span>
              {keys[level] && keys[level] !== label && (
                <kbd className="key px-1! max-sm:hidden pointer-coarse:hidden">{keys[level]}</kbd>
              )}
            </span>
          </SingleClickButton>
        ))}
      </div>
    </div>
  );
}
