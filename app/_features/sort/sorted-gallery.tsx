'use client';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { LevelButtons } from '@/app/_features/judging/level-buttons';
import { OrderGrid, type OrderTile } from '@/app/_features/judging/order-grid';
import { levelKeys, SHORT_SCALE } from '@/app/_features/keys/table';
import { useKeys } from '@/app/_features/keys/use-keys';
import { HistoryBar, StatusBar } from '@/app/_features/studio/status-bar';
import { undo } from '@/app/_state/edits';
import { headline } from '@/lib/ordinal/wording';
import { IconButton } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Maximize2, X } from '@/lib/ui/icons';
import { AnswerLine, GIVERS, type SortedPicture } from './answer-line';
import type { Batch } from './batch';
import { CloserLook } from './closer-look';
import { fileKey, lastAmong, moveInCorrections, useCorrections, useUndoneCorrections } from './folder-corrections';
import type { Corrected } from './use-corrected';

interface SortedGalleryProps {
  batch: Batch;
  shown: readonly SortedPicture[];
  /** They come level by level. */
  byLevel: boolean;
  correct: Corrected['correct'];
  /** For the foot. */
  children: ReactNode;
}

/** The pictures in order. One at a time is chosen, to be looked at and corrected. */
export function SortedGallery({
  batch: { scale, run, pictures },
  shown,
  byLevel,
  correct,
  children,
}: SortedGalleryProps): ReactElement {
  const { levels } = scale;
  const [chosen, setChosen] = useState<number>();
  // While one is open large, undo reaches only what was corrected there.
  const [closer, setCloser] = useState<{ corrected: readonly number[] }>();
  const made = useCorrections();
  const { undone } = useUndoneCorrections();
  const files = useMemo(() => new Set(pictures.map(fileKey)), [pictures]);
  const hasTitles = byLevel && levels.length <= SHORT_SCALE;
  const sections = useMemo(() => {
    if (!hasTitles) return [{ pictures: shown }];
    return [...new Set(shown.map(({ level }) => level))].map((level) => {
      return { title: levels[level].label, level, pictures: shown.filter((each) => each.level === level) };
    });
  }, [shown, hasTitles, levels]);
  const cursor = shown.findIndex(({ key }) => key === chosen);
  const picture = cursor < 0 ? undefined : shown[cursor];
  if (closer && !picture) setCloser(undefined);

  /** The choice does not follow the picture to its new place, and does not stay for the next tap to overwrite. */
  function give(level: number, goesOn: boolean): void {
    if (!picture || level < 0) return;
    correct(picture, level);
    setChosen(goesOn ? shown[cursor + 1]?.key : undefined);
    if (closer) setCloser({ corrected: [...closer.corrected, picture.key] });
  }
  function undoCloser(): void {
    const last = closer?.corrected.at(-1);
    if (!closer || last === undefined) return;
    if (run) undo();
    else moveInCorrections(true, files);
    setChosen(last);
    setCloser({ corrected: closer.corrected.slice(0, -1) });
  }
  useKeys('sort', { label: (key) => give(levelKeys(levels).indexOf(key), true) });

  function tileOf({ key, source, name, level, given, doubt, prediction }: SortedPicture): OrderTile {
    const answer = hasTitles ? undefined : given ? levels[level].label : headline(prediction, scale);
    return {
      key,
      source,
      name,
      answer,
      badge: doubt ? { text: doubt, warns: true } : given && { text: GIVERS[given.by] },
    };
  }
  function moveInFolder(undoes: boolean): void {
    const file = moveInCorrections(undoes, files);
    setChosen(undoes ? shown.find((each) => fileKey(each) === file)?.key : undefined);
  }

  return (
    <>
      <OrderGrid
        label="Sorted pictures"
        sections={sections}
        levelCount={levels.length}
        tileOf={tileOf}
        cursor={cursor}
        onCursor={(place) => setChosen(shown[place].key)}
        onOpen={() => setCloser({ corrected: [] })}
      />
      <div className="relative shrink-0 border-t border-line p-2 text-sm text-muted">
        {!picture && (
          <p className="absolute inset-0 grid place-items-center px-4 text-center">
            {shown.length > 0 ? 'Choose a picture to look closer, or to correct it.' : 'No picture fits this filter.'}
          </p>
        )}
        <div
          role="group"
          aria-label="The chosen picture"
          className={classes(
            'flex flex-col gap-1 short:grid short:grid-cols-2 short:items-center',
            !picture && 'invisible',
          )}
        >
          <div className="flex h-10 items-center gap-1 sm:h-8">
            <IconButton size="small" icon={X} label="Clear the choice" onPress={() => setChosen(undefined)} />
            <p className="line-clamp-2 min-w-0 flex-1 text-center wrap-anywhere max-sm:text-xs sm:line-clamp-1 short:line-clamp-2 short:text-xs">
              {picture && <AnswerLine picture={picture} scale={scale} />}
            </p>
            <IconButton
              size="small"
              icon={Maximize2}
              label="Look closer"
              onPress={() => setCloser({ corrected: [] })}
            />
          </div>
          <LevelButtons
            verb="Correct to"
            levels={levels}
            chosen={picture?.level}
            onChoose={(level) => give(level, false)}
          />
        </div>
      </div>
      {run ? (
        <StatusBar
          onStep={({ selected }, isUndone) => setChosen(isUndone && selected?.length === 1 ? selected[0] : undefined)}
        >
          {children}
        </StatusBar>
      ) : (
        <HistoryBar back={lastAmong(made, files)} forward={lastAmong(undone, files)} onMove={moveInFolder}>
          {children}
        </HistoryBar>
      )}
      {closer && picture && (
        <CloserLook
          around={[shown[cursor - 1], picture, shown[cursor + 1]]}
          scale={scale}
          onMove={({ key }) => setChosen(key)}
          onCorrect={(level) => give(level, true)}
          onUndo={undoCloser}
          onClose={() => setCloser(undefined)}
        />
      )}
    </>
  );
}
