'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { attempt, useProject } from '@/app/_state/studio';
import { distinct, partsOf } from '@/lib/ordinal/basics';
import { counted, grouped, groupLevels, Lots, meanText, share, type Lot } from '@/lib/ordinal/wording';
import { directionOfBest, loadFormats } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { download, fileName } from '@/lib/ui/download';
import { Sheet } from '@/lib/ui/icons';
import { Select } from '@/lib/ui/select';
import { usePaged } from '@/lib/ui/use-paged';
import type { Batch } from './batch';
import type { CorrectedPicture } from './use-corrected';

const BUILT_IN = {
  'All together': () => '',
  Folder: (file: string) => partsOf(file).slice(0, -1).join('/'),
  Picture: (file: string) => file,
};

function LotBars({ lot, scale }: { lot: Lot } & Pick<Batch, 'scale'>): ReactElement {
  const { group, count, unfamiliar, problems, flagged, mean, lowest, highest, shares = [] } = lot;
  const others = Object.entries({ flagged, 'unfamiliar and left out': unfamiliar, 'with no answer': problems });
  const ends = distinct([lowest, highest].flatMap((end) => (end ? scale.levels[end.level].label : [])));
  return (
    <li className="flex min-w-0 flex-col gap-1 text-sm wrap-anywhere">
      <h3 className="font-semibold">{group[0] || (group.length > 0 ? '(none)' : 'All together')}</h3>
      <p className="text-xs text-muted">
        {[
          `${grouped(count)} counted`,
          ...others.flatMap(([name, many]) => (many > 0 ? `${grouped(many)} ${name}` : [])),
        ].join(', ')}
        .{mean && ` Answers: ${ends.join(' to ')}. Mean: ${meanText(mean, scale)}.`}
      </p>
      <dl className="grid grid-cols-[fit-content(35%)_1fr_auto] items-center gap-x-2 gap-y-0.5 text-xs tabular-nums">
        {groupLevels(scale.levels).map(({ label }, run) => {
          if (!mean) return null;
          const { value, low, high } = shares[run];
          return (
            <div key={run} className="col-span-3 grid grid-cols-subgrid items-center">
              <dt className="truncate">{label}</dt>
              <dd aria-hidden className="relative h-3.5 rounded-sm bg-sunken">
                <span className="absolute h-full rounded-sm bg-accent/60" style={{ width: `${100 * value}%` }} />
                <span
                  className="absolute top-1.5 h-0.5 bg-ink"
                  style={{ left: `${100 * low}%`, width: `${100 * (high - low)}%` }}
                />
              </dd>
              <dd>
                <b className="font-semibold">{share(value)}</b>
                {low < high && (
                  <span className="text-muted">
                    {' '}
                    ({Math.round(100 * low)} to {share(high)})
                  </span>
                )}
              </dd>
            </div>
          );
        })}
      </dl>
    </li>
  );
}

interface SummaryDialogProps {
  batch: Batch;
  pictures: readonly CorrectedPicture[];
  title: string;
  onClose: () => void;
}

/** What the grades add up to, for each lot, plant or patient. */
export function SummaryDialog({ batch, pictures, title, onClose }: SummaryDialogProps): ReactElement {
  const { scale, problems, by } = batch;
  const { best } = useProject();
  const columns = useMemo(
    () => distinct(pictures.flatMap((picture) => Object.keys(picture.columns ?? {}))),
    [pictures],
  );
  const builtIn = Object.keys(BUILT_IN).filter((name) => name !== 'Picture' || by.model.objects);
  const [place, setPlace] = useState(0);
  const heading = [...builtIn, ...columns][place];
  const lots = useMemo(() => {
    const all = new Lots(by.model);
    const groupOf = (file: string, cells?: Record<string, string>): string[] =>
      place === 0
        ? []
        : [place < builtIn.length ? BUILT_IN[heading as keyof typeof BUILT_IN](file) : (cells?.[heading] ?? '')];
    for (const { name, file = name, columns: cells, prediction, objects, given } of pictures) {
      const known = !objects && given?.by === 'person' ? given.level : undefined;
      for (const each of objects ?? [prediction]) all.add(groupOf(file, cells), { ...each, file, given: known });
    }
    for (const { file, message } of problems) all.add(groupOf(file), { file, problem: message });
    return all;
  }, [by, pictures, problems, place, heading, builtIn.length]);
  const { shown, more } = usePaged(
    useMemo(() => lots.groups(), [lots]),
    12,
  );
  async function save(): Promise<void> {
    const worst = directionOfBest(scale, best) > 0 ? 'lowest' : 'highest';
    const rule = pictures.some(({ prediction }) => prediction.rule);
    const csv = (await loadFormats()).lotsCsv(scale, lots.summaries(), {
      by: place === 0 ? [] : [heading],
      worst,
      rule,
    });
    download(csv, fileName(title, '-summary.csv'));
  }
  return (
    <Dialog
      wide
      title={`A summary of ${counted(pictures.length, 'picture')}`}
      onClose={onClose}
      actions={
        <Button icon={Sheet} onPress={() => void attempt(save)}>
          Download the summary
        </Button>
      }
    >
      <Select
        label="Sum up by"
        className="max-w-64"
        description={
          columns.length === 0 ? 'For a lot or a patient, grade a table of them with the pictures.' : undefined
        }
        options={[...builtIn, ...columns].map((label, value) => ({ value, label }))}
        value={place}
        onChange={setPlace}
      />
      <ul
        aria-label="Groups"
        className="grid grid-cols-[repeat(auto-fill,minmax(min(100%,19rem),1fr))] gap-x-8 gap-y-5"
      >
        {shown.map((group) => (
          <LotBars key={group.join()} lot={lots.summaryOf(group, groupLevels(scale.levels))} scale={scale} />
        ))}
      </ul>
      {more}
      <p className="text-xs text-muted">
        The shares are corrected for the model’s known mistakes, so they differ from a count of its answers. Your own
        labels count as certain. Lines and brackets are 90% intervals.
      </p>
    </Dialog>
  );
}
