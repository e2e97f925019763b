'use client';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useKeys } from '@/app/_components/keys/use-keys';
import { LevelButtons } from '@/app/_components/level-buttons';
import { Photo } from '@/app/_components/photo';
import { useSeen } from '@/app/_components/use-seen';
import { useGuesser, type Guesser } from '@/app/_state/guesser';
import { learnSoon } from '@/app/_state/learning';
import { givenAt, picturesText } from '@/app/_state/actions';
import { session, useProject } from '@/app/_state/studio';
import type { Place } from '@/lib/ordinal/basics';
import {
  sourceOf,
  acceptGuess,
  hasAccepted,
  isOwnLabel,
  labelText,
  levelBy,
  rate,
  type Edit,
  type LabelledItem,
} from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { ArrowLeft, ArrowRight, ZoomIn, ZoomOut } from '@/lib/ui/icons';
import { SingleClickButton } from '@/lib/ui/single-click-button';
import { ProgressLine } from './progress-line';
import { pass, returnTo, useTrail } from './trail';
import { useGuess } from './use-guess';
import type { Queue } from './use-queue';

/** What holds for one picture, and ends with it. */
interface Visit {
  id?: number;
  zoomed?: boolean;
  asked?: boolean;
}

/** The last rating, with the model from before it. */
interface LastRating {
  picture: LabelledItem;
  label: string;
  guesser?: Guesser;
}

/** One large picture, and the scale under it. */
export function Rating({ queue }: { queue: Queue }): ReactElement {
  const { rater, next, before, waiting, anchors } = queue;
  const project = useProject();
  const { levels } = project;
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
  function save(text: string, edit: Edit): void {
    if (!current || !seen.has(current.id)) return;
    session.edit(text, edit, [current.id]);
    pass(current);
    setVisit({});
    learnSoon(waiting.every(({ id }) => id === current.id));
  }
  function give(place: Place): void {
    if (!current || !seen.has(current.id)) return;
    const { id, picture, picked } = current;
    const label = labelText(project, place);
    const given = { ...givenAt(place), picked };
    // The model may have learned a picture that had a label, and then its answer is no guess.
    setLast({ picture, label, guesser: picture.label ? undefined : guesser });
    save(`rating ${picturesText([id])} as ${label}`, (contents) => rate(contents, [id], given, rater));
  }

  const canAccept = picture !== undefined && !isOwnLabel(picture.label);
  function accept(): void {
    if (!guess || !canAccept) return;
    setLast(undefined);
    const text = `accepting ${guess.label} for ${picturesText([picture.id])}`;
    save(text, (contents) => acceptGuess(contents, picture.id, levels[guess.level].id, rater));
  }

  function go(way: 'back' | 'skip'): void {
    if (way === 'back') returnTo(before?.id);
    else if (current) pass(current);
    setLast(undefined);
    setVisit({});
  }
  useKeys('rate', {
    back: () => go('back'),
    skip: () => go('skip'),
    zoom: () => change({ zoomed: !visit.zoomed }),
    guess: () => (change({ asked: !visit.asked }), panel.current?.focus()),
    accept,
  });

  const own = picture && levelBy(rater, picture);
  const accepted = picture && hasAccepted(rater, picture) && levels[picture.guess ?? -1];
  const isStillSo = last && before?.id === last.picture.id;
  const past = accepted
    ? `You accepted the model’s ${accepted.label}.`
    : isStillSo && `Last: you said ${last.label}${lastGuess ? `, the model ${lastGuess.label}` : ''}.`;
  const line = guess ? `The model guesses ${guess.label}, ${guess.remark}.` : (failure ?? past);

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
        {photos.map(({ id, picture: { hash, region, name } }) => (
          <Photo
            key={id}
            source={sourceOf({ hash, region })}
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
      <LevelButtons verb="Rate as" scale={project} chosen={own} anchors={anchors} onChoose={give} />
    </div>
  );
}
