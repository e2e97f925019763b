'use client';
import { useRef, type ReactElement } from 'react';
import { useKeys } from '@/app/_components/keys/use-keys';
import { LevelButtons } from '@/app/_components/level-buttons';
import { Photo } from '@/app/_components/photo';
import { useSeen } from '@/app/_components/use-seen';
import type { Scale } from '@/lib/ordinal';
import type { Place } from '@/lib/ordinal/basics';
import { baseName } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { ArrowLeft, ArrowRight } from '@/lib/ui/icons';
import { AnswerLine, type SortedPicture } from './answer-line';

interface CloserLookProps {
  /** The one before, the one on show and the next. */
  around: readonly [SortedPicture | undefined, SortedPicture, SortedPicture | undefined];
  scale: Scale;
  onMove: (to: SortedPicture) => void;
  onCorrect: (place: Place) => void;
  onUndo: () => void;
  onClose: () => void;
}

export function CloserLook({ around, scale, onMove, onCorrect, onUndo, onClose }: CloserLookProps): ReactElement {
  const [before, picture, next] = around;
  const row = useRef<HTMLDivElement>(null);
  const photos = around.filter((each) => each !== undefined);
  const seen = useSeen(photos.map(({ key }) => key));
  const move = (to?: SortedPicture): void => to && onMove(to);
  const correct = (place: Place): void => void (seen.has(picture.key) && onCorrect(place));
  useKeys(
    'inspector',
    {
      move: (key) => move(key === 'arrowleft' ? before : next),
      back: (_, { shiftKey }) => shiftKey || onUndo(),
    },
    row,
  );
  return (
    <Dialog wide title={baseName(picture.name)} onClose={onClose}>
      <div className="relative h-[55dvh] min-h-32 overflow-hidden rounded-xl bg-stage">
        {photos.map(({ key, source, name }) => (
          <Photo key={key} source={source} name={name} hidden={key !== picture.key} onReady={() => seen.add(key)} />
        ))}
      </div>
      <div ref={row} className="flex h-15 shrink-0 items-center gap-2 text-sm text-muted sm:h-10">
        <IconButton icon={ArrowLeft} label="The picture before" isDisabled={!before} onPress={() => move(before)} />
        <p aria-live="polite" className="line-clamp-3 min-w-0 flex-1 text-center wrap-anywhere sm:line-clamp-2">
          <AnswerLine picture={picture} scale={scale} />
        </p>
        <IconButton icon={ArrowRight} label="The next picture" isDisabled={!next} onPress={() => move(next)} />
      </div>
      <LevelButtons verb="Correct to" scale={scale} chosen={picture.level} onChoose={correct} />
    </Dialog>
  );
}
