'use client';
import { useState, type ReactElement } from 'react';
import { Table } from '@/lib/ui/table';
import type { Scale } from '@/lib/ordinal';
import {
  countBetween,
  counted,
  errorsByGroup,
  grouped,
  groupLevels,
  inGroup,
  type LevelGroup,
} from '@/lib/ordinal/wording';
import type { ScoredItem } from '@/lib/studio';
import { PictureCards } from './picture-cards';

interface ConfusionProps {
  confusion: readonly (readonly number[])[];
  scored: readonly ScoredItem[];
  scale: Scale;
}

export function Confusion({ confusion, scored, scale }: ConfusionProps): ReactElement {
  const groups = groupLevels(scale.levels);
  const [open, setOpen] = useState<{ truths: LevelGroup; answers: LevelGroup; title: string }>();

  function cell(truths: LevelGroup, answers: LevelGroup): ReactElement {
    const count = countBetween(confusion, truths, answers);
    const title = `Labelled ${truths.label}, answered ${answers.label}`;
    const strength = 8 + (30 * count) / countBetween(confusion, truths);
    const colour = truths === answers ? 'accent' : 'danger';
    return (
      <td key={answers.from} className="p-0.5 text-muted">
        {count === 0 ? (
          0
        ) : (
          <button
            type="button"
            aria-label={`${title}: ${counted(count, 'picture')}`}
            aria-pressed={open?.title === title}
            className="h-10 w-full min-w-10 cursor-pointer rounded-md font-semibold text-ink aria-pressed:ring-2 aria-pressed:ring-ink"
            style={{ background: `color-mix(in srgb, var(--color-${colour}) ${strength}%, var(--color-surface))` }}
            onClick={() => setOpen(open?.title === title ? undefined : { truths, answers, title })}
          >
            {grouped(count)}
          </button>
        )}
      </td>
    );
  }

  return (
    <div className="flex flex-col gap-4">
      <p className="text-sm text-muted">
        Rows are your labels and columns the model’s answers. Open a cell to see its pictures.
      </p>
      <div className="grid grid-cols-1 items-start gap-x-10 gap-y-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="overflow-x-auto p-1">
          <table aria-label="Confusion matrix" className="w-full text-center text-sm tabular-nums">
            <thead>
              <tr className="text-xs text-muted">
                <td className="w-0" />
                {groups.map(({ label }, index) => (
                  <th
                    key={index}
                    scope="col"
                    style={{ width: `${100 / groups.length}%` }}
                    className="px-1 pb-1 font-semibold"
                  >
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {groups.map((truths) => (
                <tr key={truths.from} className="h-11">
                  <th scope="row" className="max-w-32 truncate pr-2 text-right text-xs font-semibold text-muted">
                    {truths.label}
                  </th>
                  {groups.map((answers) => cell(truths, answers))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <Table label="Error by level" {...errorsByGroup(confusion, scale)} />
      </div>
      {open && (
        <>
          <h3 className="text-sm font-semibold wrap-anywhere">{open.title}</h3>
          <PictureCards
            key={open.title}
            label={open.title}
            scale={scale}
            scored={scored.filter(({ truth, answer }) => inGroup(open.truths, truth) && inGroup(open.answers, answer))}
          />
        </>
      )}
    </div>
  );
}
