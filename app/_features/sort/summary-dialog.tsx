'use client';
import { useMemo, type ReactElement } from 'react';
import { attempt, session, useProject } from '@/app/_state/studio';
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
import { useRule, type CorrectedPicture } from './use-corrected';

const BUILT_IN = {
  'All together': () => '',
  Folder: (file: string) => partsOf(file).slice(0, -1).join('/'),
  Picture: (file: string) => file,
};

function LotBars({
  lot,
  scale,
  worst,
}: { lot: Lot; worst: 'lowest' | 'highest' } & Pick<Batch, 'scale'>): ReactElement {
  const { group, count, unfamiliar, problems, flagged, mean, shares = [] } = lot;
  const others = Object.entries({ flagged, 'unfamiliar and left out': unfamiliar, 'with no answer': problems });
  return (
    <li className="flex min-w-0 flex-col gap-1 text-sm wrap-anywhere">
      <h3 className="font-semibold">{group[0] || (group.length > 0 ? '(none)' : 'All together')}</h3>
      <p className="text-xs text-muted">
        {[
          `${grouped(count)} counted`,
          ...others.flatMap(([name, many]) => (many > 0 ? `${grouped(many)} ${name}` : [])),
        ].join(', ')}
        .{mean && ` Worst: ${scale.levels[lot[worst]?.level ?? 0].label}. Mean: ${meanText(mean, scale)}.`}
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
                {share(low) !== share(high) && (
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
  /** The place of what it sums up by, which outlasts the dialog. */
  grouping: [number, (place: number) => void];
  onClose: () => void;
}

/** What the grades add up to, for each lot, plant or patient. */
export function SummaryDialog({
  batch,
  pictures,
  title,
  grouping: [chosen, setPlace],
  onClose,
}: SummaryDialogProps): ReactElement {
  const { scale, problems, by } = batch;
  const { best } = useProject();
  const columns = useMemo(
    () => distinct(pictures.flatMap((picture) => Object.keys(picture.columns ?? {}))),
    [pictures],
  );
  const builtIn = Object.keys(BUILT_IN).filter((name) => name !== 'Picture' || by.model.objects);
  const place = chosen < builtIn.length + columns.length ? chosen : 0;
  const rule = useRule(batch);
  const worst = (rule ? rule.atLeast === undefined : directionOfBest(scale, best) > 0) ? 'lowest' : 'highest';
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
    const csv = (await loadFormats()).lotsCsv(scale, lots.summaries(), {
      by: place === 0 ? [] : [heading],
      worst,
      rule: rule !== undefined,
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
      <div className="flex flex-wrap gap-4">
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
        {!rule && (
          <Select
            label="The worst level is"
            className="max-w-64"
            options={(['high', 'low'] as const).map((value) => ({
              value,
              label: scale.levels.at(directionOfBest(scale, value) > 0 ? 0 : -1)?.label ?? '',
            }))}
            value={best}
            onChange={(end) => session.set(() => ({ project: { best: end } }))}
          />
        )}
      </div>
      <ul
        aria-label="Groups"
        className="grid grid-cols-[repeat(auto-fill,minmax(min(100%,19rem),1fr))] gap-x-8 gap-y-5"
      >
        {shown.map((group) => (
          <LotBars
            key={group.join()}
            lot={lots.summaryOf(group, groupLevels(scale.levels))}
            scale={scale}
            worst={worst}
          />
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
