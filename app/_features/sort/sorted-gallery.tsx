'use client';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import { LevelButtons } from '@/app/_components/level-buttons';
import { OrderGrid, type OrderTile } from '@/app/_components/order-grid';
import { StatusBar } from '@/app/_components/status-bar';
import { session, useProject } from '@/app/_state/studio';
import { groupBy, type Place } from '@/lib/ordinal/basics';
import { headline } from '@/lib/ordinal/wording';
import { isUnplaced, type UndoStep } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Maximize2, X } from '@/lib/ui/icons';
import { AnswerLine, GIVERS, isUncleared, type SortedPicture } from './answer-line';
import type { Batch } from './batch';
import { CloserLook } from './closer-look';
import { fileKey } from './folder-corrections';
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
  const { corrections } = useProject();
  const hasTitles = byLevel && levels.length <= SHORT_SCALE;
  const sections = useMemo(() => {
    if (!hasTitles) return [{ pictures: shown }];
    const groups = groupBy(shown, (each) => (isUnplaced(each) ? undefined : each.level));
    return [...groups].map(([level, own]) => {
      return { title: level === undefined ? 'Unfamiliar' : levels[level].label, level, pictures: own };
    });
  }, [shown, hasTitles, levels]);
  const cursor = shown.findIndex(({ key }) => key === chosen);
  const picture = cursor < 0 ? undefined : shown[cursor];
  if (closer && !picture) setCloser(undefined);

  /** The choice does not follow the picture to its new place, and does not stay for the next tap to overwrite. */
  function give(place: Place, goesOn: boolean): void {
    if (!picture) return;
    correct(picture, place);
    setChosen(goesOn ? shown[cursor + 1]?.key : undefined);
    if (closer) setCloser({ corrected: [...closer.corrected, picture.key] });
  }
  function undoCloser(): void {
    const last = closer?.corrected.at(-1);
    if (!closer || last === undefined) return;
    session.move('undo');
    setChosen(last);
    setCloser({ corrected: closer.corrected.slice(0, -1) });
  }

  /** Of the steps about files outside the project, undo reaches only those about the files on show. */
  function isAboutThese({ about = [], change }: UndoStep): boolean {
    const former = change.project?.corrections;
    const file = pictures.find(({ key }) => key === about[0]);
    return former !== undefined && file !== undefined && former[fileKey(file)] !== corrections[fileKey(file)];
  }

  function tileOf(tiled: SortedPicture): OrderTile {
    const { key, source, name, level, given, doubt, prediction } = tiled;
    const mark = doubt !== 'unfamiliar' && isUncleared(tiled) ? 'flagged' : doubt;
    const answer = hasTitles ? undefined : given ? levels[level].label : headline(prediction, scale);
    return {
      key,
      source,
      name,
      answer,
      badge: mark ? { text: mark, warns: true } : given && { text: GIVERS[given.by] },
    };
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
            scale={scale}
            chosen={picture && !isUnplaced(picture) ? picture.level : undefined}
            isActive={picture !== undefined}
            onChoose={(place, by) => give(place, by === 'key')}
          />
        </div>
      </div>
      <StatusBar
        reaches={(step) => run !== undefined || isAboutThese(step)}
        onStep={({ about, change }, isUndone) =>
          setChosen(isUndone && !(run && change.project) && about?.length === 1 ? about[0] : undefined)
        }
      >
        {children}
      </StatusBar>
      {closer && picture && (
        <CloserLook
          around={[shown[cursor - 1], picture, shown[cursor + 1]]}
          scale={scale}
          onMove={({ key }) => setChosen(key)}
          onCorrect={(place) => give(place, true)}
          onUndo={undoCloser}
          onClose={() => setCloser(undefined)}
        />
      )}
    </>
  );
}
