'use client';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { LevelButtons } from '@/app/_features/judging/level-buttons';
import { Photo } from '@/app/_features/judging/photo';
import { useSeen } from '@/app/_features/judging/use-seen';
import { levelKeys, SHORT_SCALE } from '@/app/_features/keys/table';
import { useKeys } from '@/app/_features/keys/use-keys';
import { edit, picturesText } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { acceptedGuess, hasOwnLabel, rate, ratingBy, type PictureFields, type ProjectPicture } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { ArrowLeft, ArrowRight, ZoomIn, ZoomOut } from '@/lib/ui/icons';
import { SingleClickButton } from '@/lib/ui/single-click-button';
import { learnSoon } from './learning';
import { ProgressLine } from './progress-line';
import { pass, returnTo, useTrail } from './trail';
import { useGuess, useGuesser, type Guesser } from './use-guess';
import type { Queue } from './use-queue';

/** What holds for one picture, and ends with it. */
interface Visit {
  id?: number;
  zoomed?: boolean;
  asked?: boolean;
  /** The digits so far, on a long scale. */
  typed?: string;
}

/** The last rating, with the model from before it. */
interface LastRating {
  picture: ProjectPicture;
  label: string;
  guesser?: Guesser;
}

/** One large picture, and the scale under it. */
export function Rating({ queue }: { queue: Queue }): ReactElement {
  const { rater, places, next, before, waiting, anchors } = queue;
  const levels = useProject(({ project }) => project.levels);
  const [current] = next as readonly (Queue['before'] | undefined)[];
  const picture = current?.picture;
  const photos = before ? [before, ...next] : next;
  const seen = useSeen(photos.map(({ id }) => id));
  const [latest, setVisit] = useState<Visit>({});
  const visit = latest.id === current?.id ? latest : {};
  const [last, setLast] = useState<LastRating>();
  const guesser = useGuesser();
  const showsGuess = useTrail((trail) => trail.showsGuess) || visit.asked;
  const { value: guess, failure } = useGuess(guesser, showsGuess ? picture : undefined);
  const lastGuess = useGuess(last?.guesser, last?.picture).value;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus(), []);

  function change(fields: Visit): void {
    setVisit({ ...visit, ...fields, id: current?.id });
    if (!panel.current?.contains(document.activeElement)) panel.current?.focus();
  }
  function save(text: string, fields: PictureFields): void {
    if (!current || !seen.has(current.id)) return;
    edit(text, { pictures: new Map([[current.id, fields]]) }, [current.id]);
    pass(current);
    setVisit({});
    learnSoon(waiting.every(({ id }) => id === current.id));
  }
  function give(level: number): void {
    if (!current || !levels[level] || !seen.has(current.id)) return;
    const { id: levelId, label } = levels[level];
    // The model may have learned a picture that had a label, and then its answer is no guess.
    setLast({ picture: current.picture, label, guesser: places.has(current.picture.levelId) ? undefined : guesser });
    save(
      `rating ${picturesText([current.id])} as ${label}`,
      rate(current.picture, { rater, levelId }, current.picked, places),
    );
  }
  const canAccept = picture !== undefined && !hasOwnLabel(picture, places);
  function accept(): void {
    if (!guess || !canAccept) return;
    setLast(undefined);
    save(`accepting ${guess.label} for ${picturesText([picture.id])}`, { guessId: levels[guess.level].id });
  }
  function go(way: 'back' | 'skip'): void {
    if (way === 'back') returnTo(before?.id);
    else if (current) pass(current);
    setLast(undefined);
    setVisit({});
  }
  const typedLevel = levels.findIndex(({ label }) => label === visit.typed);
  useKeys('rate', {
    label: (key) =>
      levels.length > SHORT_SCALE
        ? (change({ typed: (visit.typed ?? '') + key }), panel.current?.focus())
        : give(levelKeys(levels).indexOf(key)),
    erase: () => change({ typed: visit.typed?.slice(0, -1) }),
    back: () => go('back'),
    skip: () => go('skip'),
    zoom: () => change({ zoomed: !visit.zoomed }),
    guess: () => (change({ asked: !visit.asked }), panel.current?.focus()),
    accept: () => (visit.typed ? give(typedLevel) : accept()),
  });

  const own = picture && places.get(ratingBy(rater, picture, places));
  const accepted = picture && levels[places.get(acceptedGuess(picture, places)) ?? -1];
  const isStillSo = last && before?.id === last.picture.id;
  const line = visit.typed
    ? `${visit.typed}: ${typedLevel < 0 ? 'not on the scale' : 'press Enter'}`
    : guess
      ? `The model guesses ${guess.label}, ${guess.remark}.`
      : (failure ??
        (accepted
          ? `You accepted the model’s ${accepted.label}.`
          : isStillSo && `Last: you said ${last.label}${lastGuess ? `, the model ${lastGuess.label}` : ''}.`));

  return (
    <div
      ref={panel}
      role="group"
      aria-label="Rating"
      tabIndex={-1}
      className="relative flex min-h-0 flex-1 flex-col overflow-y-auto px-2 pb-2 outline-none md:px-3 md:pb-3 short:grid short:grid-cols-[1fr_19rem] short:grid-rows-[1fr_auto_auto] short:gap-x-2 short:p-2"
    >
      <ProgressLine />
      <div
        className="relative min-h-32 flex-1 overflow-hidden rounded-xl bg-stage short:order-first short:row-span-3"
        onDoubleClick={() => change({ zoomed: !visit.zoomed })}
      >
        {photos.map(({ id, picture: { hash, name } }) => (
          <Photo
            key={id}
            source={hash}
            name={name}
            hidden={id !== current?.id}
            zoomed={visit.zoomed}
            onReady={() => seen.add(id)}
          />
        ))}
      </div>
      <div className="flex h-12 shrink-0 items-center gap-1 text-sm">
        <IconButton icon={ArrowLeft} label="Back" isDisabled={!before} onPress={() => go('back')} />
        <IconButton
          icon={visit.zoomed ? ZoomOut : ZoomIn}
          label={visit.zoomed ? 'Zoom out' : 'Zoom in'}
          onPress={() => change({ zoomed: !visit.zoomed })}
        />
        <p
          role="status"
          aria-label="Rating"
          className="line-clamp-2 min-w-0 flex-1 text-center wrap-anywhere max-sm:text-xs"
        >
          {line}
        </p>
        {guesser && (!showsGuess || canAccept) && (
          <SingleClickButton
            size="small"
            disabled={showsGuess && !guess}
            onPress={() => (showsGuess ? accept() : change({ asked: true }))}
          >
            {showsGuess ? 'Accept' : 'Guess'}
          </SingleClickButton>
        )}
        <IconButton icon={ArrowRight} label={own === undefined ? 'Skip' : 'Next'} onPress={() => go('skip')} />
      </div>
      <LevelButtons verb="Rate as" levels={levels} chosen={own} anchors={anchors} onChoose={give} />
    </div>
  );
}
