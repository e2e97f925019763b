'use client';
import type { ReactElement } from 'react';
import { BlobImage } from '@/app/_ui/blob-image';
import { ImageOff } from '@/app/_ui/icons';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { usePaged } from '@/app/_ui/use-paged';
import type { Scale } from '@/lib/ordinal';
import type { PictureResult } from './picture-result';
import { headline } from '@/lib/ordinal/wording';

const PAGE = 24;
const PROBLEMS = { 'no-face': 'No face', 'too-small': 'Face too small', failed: 'Unreadable' };

interface PictureListProps {
  pictures: readonly File[];
  results: readonly PictureResult[];
  scale: Scale;
  chosen: number;
  onChoose: (index: number) => void;
}

function summary(result: PictureResult, scale: Scale): string {
  if (result.kind !== 'predicted') return PROBLEMS[result.kind];
  const [first, ...others] = result.predictions;
  return headline(first, scale) + (others.length > 0 ? ` +${others.length}` : '');
}

export function PictureList({ pictures, results, scale, chosen, onChoose }: PictureListProps): ReactElement {
  const { shown, more } = usePaged(results, PAGE);
  return (
    <div className="flex flex-col gap-3 border-t border-line pt-4">
      {results.length < pictures.length && (
        <ProgressBar
          label="Reading"
          value={results.length / pictures.length}
          detail={`${results.length} of ${pictures.length}`}
        />
      )}
      <ul aria-label="Results" className="grid grid-cols-[repeat(auto-fill,minmax(6.5rem,1fr))] gap-2">
        {shown.map((result, index) => (
          <li key={index}>
            <button
              type="button"
              aria-pressed={index === chosen}
              className="w-full cursor-pointer rounded-xl border border-line p-1.5 text-left hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => onChoose(index)}
            >
              <span className="relative mb-1.5 grid aspect-4/3 place-items-center overflow-hidden rounded-lg bg-sunken">
                <ImageOff className="size-5 text-muted" />
                {result.kind !== 'failed' && (
                  <BlobImage
                    blob={pictures[index]}
                    alt=""
                    loading="lazy"
                    className="absolute size-full object-cover"
                    onError={({ currentTarget }) => (currentTarget.hidden = true)}
                    onLoad={({ currentTarget }) => (currentTarget.hidden = false)}
                  />
                )}
              </span>
              <span className="block truncate px-1 text-sm font-semibold">{summary(result, scale)}</span>{' '}
              <span className="block truncate px-1 text-xs text-muted">{pictures[index].name}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
