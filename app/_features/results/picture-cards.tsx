'use client';
import type { ReactElement } from 'react';
import { LevelMenu } from '@/app/_features/gallery/level-menu';
import { InspectButton } from '@/app/_features/inspector/inspect-button';
import { label as labelAs } from '@/app/_state/edits';
import { useModel } from '@/app/_state/model';
import type { Scale } from '@/lib/ordinal';
import { placeText } from '@/lib/ordinal/wording';
import type { ScoredPicture } from '@/lib/studio';
import { usePaged } from '@/lib/ui/use-paged';

interface PictureCardsProps {
  label: string;
  scored: readonly ScoredPicture[];
  scale: Scale;
}

/** Pictures with the model's answer, each of which can be relabelled where it stands. */
export function PictureCards({ label, scored, scale }: PictureCardsProps): ReactElement {
  const { levels } = scale;
  const levelIds = useModel(({ results }) => results?.run.levelIds);
  const { shown, more } = usePaged(scored, 12);
  return (
    <>
      <ul aria-label={label} className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-3 gap-y-4">
        {shown.map(({ picture, truth, answer, score }) => (
          <li key={picture.id} className="flex min-w-0 flex-col gap-1.5 text-xs">
            <InspectButton
              label={`Look closer: labelled ${levels[truth].label}, placed at ${placeText(score, scale)}`}
              picture={picture}
              among={scored}
            />
            <p title={picture.name} className="truncate text-muted">
              {picture.name}
            </p>
            <p className="wrap-anywhere">
              {picture.levelId === levelIds?.[truth] ? 'Labelled' : 'Was'} <b>{levels[truth].label}</b>, answered{' '}
              <b>{levels[answer].label}</b>
            </p>
            <LevelMenu
              label={`Label of ${picture.name}`}
              size="small"
              className="mt-auto"
              onChoose={(levelId) => labelAs([picture.id], levelId)}
              current={picture}
            />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
