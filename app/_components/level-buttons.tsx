'use client';
import type { ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';
import type { Place } from '@/lib/ordinal/basics';
import { classes } from '@/lib/ui/classes';
import { SingleClickButton } from '@/lib/ui/single-click-button';
import { LabelKeys } from './keys/label-keys';
import { levelKeys, SHORT_SCALE } from './keys/table';
import { LevelMark } from './level-mark';
import { Thumbnail } from './thumbnail';

/** So many examples stand over a long scale. */
const MOST_ANCHORS = 8;

interface LevelButtonsProps {
  /** Each button is named by it and its level, as in "Rate as ripe". */
  verb: string;
  scale: Scale;
  chosen?: number;
  /** For each level, the hash of a picture that shows it. */
  anchors?: readonly (string | undefined)[];
  /** Whether the digits give a level too. */
  isActive?: boolean;
  onChoose: (place: Place, by: 'key' | 'button') => void;
}

function AnchorRow({ scale: { levels }, anchors = [] }: Pick<LevelButtonsProps, 'scale' | 'anchors'>): ReactElement {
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

/** The whole scale as buttons, with their keys. Nothing in it moves as examples arrive. */
export function LevelButtons({
  verb,
  scale,
  chosen,
  anchors,
  isActive = true,
  onChoose,
}: LevelButtonsProps): ReactElement {
  const { levels } = scale;
  const keys = levelKeys(scale);
  const isLong = levels.length > SHORT_SCALE;
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {isLong && anchors && <AnchorRow scale={scale} anchors={anchors} />}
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
            onPress={() => onChoose({ level }, 'button')}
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
      <LabelKeys withButton scale={scale} isActive={isActive} onLabel={(place) => onChoose(place, 'key')} />
    </div>
  );
}
