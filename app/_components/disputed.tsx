'use client';
import { useState, type ReactElement } from 'react';
import { labelItems } from '@/app/_state/actions';
import { useItems, useLevels } from '@/app/_state/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import { raterName, type Disputes, type LabelledItem } from '@/lib/studio';
import { usePaged } from '@/lib/ui/use-paged';
import { InspectButton } from './inspect-button';
import { LevelMenu } from './level-menu';

const MOST_NAMED = 3;

/** For each level that it was given, by whom. */
function Votes({ votes }: Pick<LabelledItem, 'votes'>): ReactElement {
  const levels = useLevels();
  const given = [...new Set(votes.map(({ level }) => level))].sort((a, b) => a - b);
  return (
    <ul className="wrap-anywhere">
      {given.map((level) => {
        const names = votes.flatMap((vote) => (vote.level === level ? raterName(vote.rater) : []));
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
export function Disputed({ agreement: { disputed, settled } }: { agreement: Disputes }): ReactElement {
  const levels = useLevels();
  const now = new Map(useItems().map((item) => [item.id, item]));
  const open = disputed.map(({ id }) => id);
  const all = [...open, ...settled.map(({ id }) => id)];
  const [listed, setListed] = useState(all);
  const known = new Set(listed);
  if (open.some((id) => !known.has(id))) setListed(all);
  const cards = listed.flatMap((id) => now.get(id) ?? []);
  const { shown, more } = usePaged(cards, 12);
  return (
    <>
      <div>
        <h3 className="font-semibold">
          {counted(disputed.length, 'disputed picture')}
          {settled.length > 0 && `, and ${grouped(settled.length)} settled`}
        </h3>
        <p className="text-sm text-muted">Until you settle one, its label is the median of its ratings.</p>
      </div>
      <ul
        aria-label="Disputed pictures"
        className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-3 gap-y-4 empty:hidden"
      >
        {shown.map((item) => (
          <li key={item.id} className="flex min-w-0 flex-col gap-1.5 text-xs">
            <InspectButton label={`Look closer at ${item.name}`} item={item} among={cards} />
            <Votes votes={item.votes} />
            <LevelMenu
              label={
                !item.label
                  ? 'Unlabelled'
                  : item.label.by === 'rater'
                    ? 'Settle as'
                    : `Settled as ${levels[item.label.level].label}`
              }
              size="small"
              className="mt-auto"
              onChoose={(place) => labelItems([item.id], place)}
            />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
