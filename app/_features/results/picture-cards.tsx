'use client';
import type { ReactElement } from 'react';
import { InspectButton } from '@/app/_components/inspect-button';
import { LevelMenu } from '@/app/_components/level-menu';
import { labelItems } from '@/app/_state/actions';
import { useProject, useResults } from '@/app/_state/studio';
import type { Scale } from '@/lib/ordinal';
import { placeText } from '@/lib/ordinal/wording';
import { levelOnRun, type ScoredItem } from '@/lib/studio';
import { usePaged } from '@/lib/ui/use-paged';

interface PictureCardsProps {
  label: string;
  scored: readonly ScoredItem[];
  scale: Scale;
  /** How many show at first. */
  page?: number;
}

/** Pictures with the model's answer, each of which can be relabelled where it stands. */
export function PictureCards({ label, scored, scale, page = 12 }: PictureCardsProps): ReactElement {
  const { levels } = scale;
  const project = useProject();
  const run = useResults()?.run;
  const among = scored.map(({ item }) => item);
  const { shown, more } = usePaged(scored, page);
  return (
    <>
      <ul aria-label={label} className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-3 gap-y-4">
        {shown.map(({ item, truth, answer, score }) => (
          <li key={item.id} className="flex min-w-0 flex-col gap-1.5 text-xs">
            <InspectButton
              label={`Look closer: labelled ${levels[truth].label}, placed at ${placeText(score, scale)}`}
              item={item}
              among={among}
            />
            <p title={item.name} className="truncate text-muted">
              {item.name}
            </p>
            <p className="wrap-anywhere">
              {run && levelOnRun(item.label?.level, project, run) === truth ? 'Labelled' : 'Was'}{' '}
              <b>{levels[truth].label}</b>, answered <b>{levels[answer].label}</b>
            </p>
            <LevelMenu
              label={`Label of ${item.name}`}
              size="small"
              className="mt-auto"
              onChoose={(place) => labelItems([item.id], place)}
              current={item}
            />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
