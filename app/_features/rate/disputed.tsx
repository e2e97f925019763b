'use client';
import { useState, type ReactElement } from 'react';
import { LevelMenu } from '@/app/_features/gallery/level-menu';
import { InspectButton } from '@/app/_features/inspector/inspect-button';
import { label } from '@/app/_state/edits';
import { usePictures, useProject } from '@/app/_state/project';
import { counted, grouped } from '@/lib/ordinal/wording';
import { raterName, type Agreement, type RatedPicture } from '@/lib/studio';
import { usePaged } from '@/lib/ui/use-paged';

const MOST_NAMED = 3;

/** For each level that it was given, by whom. */
function Votes({ ratings }: Pick<RatedPicture, 'ratings'>): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const given = [...new Set(ratings.map(({ level }) => level))].sort((a, b) => a - b);
  return (
    <ul className="wrap-anywhere">
      {given.map((level) => {
        const names = ratings.flatMap((rating) => (rating.level === level ? raterName(rating.rater) : []));
        return (
          <li key={level}>
            <b>{levels[level]?.label}</b>:{' '}
            {names.length > MOST_NAMED ? counted(names.length, 'rater') : names.join(', ')}
          </li>
        );
      })}
    </ul>
  );
}

/** A picture that is settled here keeps its place, so that the next click meets what it was aimed at. */
export function Disputed({ agreement: { disputed, settled } }: { agreement: Agreement }): ReactElement {
  const [levels, pictures] = [useProject(({ project }) => project.levels), usePictures()];
  const [listed, setListed] = useState(disputed);
  const [known, open] = [listed, disputed].map((some) => new Set(some.map(({ picture }) => picture.id)));
  if (disputed.some(({ picture }) => !known.has(picture.id))) setListed(disputed);
  const now = new Map(pictures.map((picture) => [picture.id, picture]));
  const cards = listed.flatMap(({ picture: { id }, ratings }) => {
    const picture = now.get(id);
    return picture ? { picture, ratings } : [];
  });
  const { shown, more } = usePaged(cards, 12);
  return (
    <>
      <div>
        <h3 className="font-semibold">
          {counted(disputed.length, 'disputed picture')}
          {settled > 0 && `, and ${grouped(settled)} settled`}
        </h3>
        <p className="text-sm text-muted">Until you settle one, its label is the median of its ratings.</p>
      </div>
      <ul
        aria-label="Disputed pictures"
        className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-3 gap-y-4 empty:hidden"
      >
        {shown.map(({ picture, ratings }) => {
          const level = levels.find(({ id }) => id === picture.levelId);
          return (
            <li key={picture.id} className="flex min-w-0 flex-col gap-1.5 text-xs">
              <InspectButton label={`Look closer at ${picture.name}`} picture={picture} among={cards} />
              <Votes ratings={ratings} />
              <LevelMenu
                label={open.has(picture.id) ? 'Settle as' : level ? `Settled as ${level.label}` : 'Unlabelled'}
                size="small"
                className="mt-auto"
                onChoose={(levelId) => label([picture.id], levelId)}
              />
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}
