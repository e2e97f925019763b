'use client';
import type { ReactElement } from 'react';
import { BlobImage } from '@/lib/ui/blob-image';
import { filePath } from '@/lib/ui/file-path';
import { Film, ImageOff } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { usePaged } from '@/lib/ui/use-paged';
import type { Model } from '@/lib/ordinal';
import { countText, flaggedText, headline, UnusualCount } from '@/lib/ordinal/wording';
import { useSay, type SayWord } from '../words';
import { UNANSWERED } from './picture-result';
import { SaveCsv } from './save-csv';
import type { BatchResult } from './use-picture-results';

const PAGE = 24;

interface PictureListProps {
  pictures: readonly File[];
  results: readonly BatchResult[];
  model: Model;
  chosen?: number;
  onChoose: (index: number) => void;
}

function summary(result: BatchResult, { scale, objects, savedRule }: Model, say: SayWord): string {
  if (result.kind !== 'predicted') return say(UNANSWERED[result.kind]);
  const flagged = flaggedText(savedRule, result.predictions, say);
  if (objects) return countText(result.predictions, scale, say) + flagged;
  const [first, ...others] = result.predictions;
  return headline(first, scale, say) + (others.length > 0 ? ` +${others.length}` : '') + flagged;
}

export function PictureList({ pictures, results, model, chosen, onChoose }: PictureListProps): ReactElement {
  const say = useSay();
  const { shown, more } = usePaged(results, PAGE, (count) => say('showMore', { count }));
  const warning = new UnusualCount(
    results.flatMap((each) => (each.kind === 'predicted' ? each.predictions : [])),
  ).warning(say);
  return (
    <div className="flex flex-col gap-3 border-t border-line pt-4">
      {warning && results.length === pictures.length && <Notice tone="warning">{warning}</Notice>}
      {results.length < pictures.length ? (
        <ProgressBar
          label={say('reading')}
          value={results.length / pictures.length}
          detail={say('progress', { done: results.length, all: pictures.length })}
        />
      ) : (
        <SaveCsv
          model={model}
          title="grades"
          readings={() => results.map((result, i) => ({ file: filePath(pictures[i]), result }))}
        />
      )}
      <ul aria-label={say('results')} className="grid grid-cols-[repeat(auto-fill,minmax(6.5rem,1fr))] gap-2">
        {shown.map((result, index) => (
          <li key={index}>
            <button
              type="button"
              aria-pressed={index === chosen}
              className="flex size-full cursor-pointer flex-col rounded-xl border border-line p-1.5 text-left hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => onChoose(index)}
            >
              <span className="relative mb-1.5 grid aspect-4/3 w-full place-items-center overflow-hidden rounded-lg bg-sunken">
                {result.kind === 'video' ? (
                  <Film className="size-5 text-muted" />
                ) : 'message' in result ? (
                  <ImageOff className="size-5 text-muted" />
                ) : (
                  <BlobImage
                    blob={result.preview?.image ?? pictures[index]}
                    alt=""
                    loading="lazy"
                    className="absolute size-full object-cover"
                  />
                )}
              </span>
              <span className="block px-1 text-sm font-semibold wrap-anywhere">{summary(result, model, say)}</span>{' '}
              <span className="block px-1 text-xs wrap-anywhere text-muted">{pictures[index].name}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
