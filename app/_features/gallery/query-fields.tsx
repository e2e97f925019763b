'use client';
import { useMemo, type ReactElement } from 'react';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import { useItems, useResults } from '@/app/_state/studio';
import { groupLevels, stepOf, stepText } from '@/lib/ordinal/wording';
import { subjectsOf, type GalleryQuery, type SortKey } from '@/lib/studio';
import { Checkbox } from '@/lib/ui/checkbox';
import { Select } from '@/lib/ui/select';
import { changeQuery } from './selection';

const SORTS: Record<SortKey, string> = {
  level: 'Label',
  name: 'Name',
  subject: 'Subject or burst',
  split: 'Set',
  answer: 'The model’s answer',
  disagreement: 'Disagreement, largest first',
  added: 'When added',
};
const SPLITS = [
  { value: 'any', label: 'Any' },
  { value: 'train', label: 'Training' },
  { value: 'validation', label: 'Validation' },
  { value: 'test', label: 'Test' },
] as const;
/** A longer list would be slow to open and to read. The search finds the rest. */
const MOST_SUBJECTS = 500;

export function countFilters({ subject, split, answer, disagreement }: GalleryQuery): number {
  return [subject, split, answer, disagreement].filter((each) => each !== undefined).length;
}

/** The gallery's order, and its filters beyond the level and the search. */
export function QueryFields({ query }: { query: GalleryQuery }): ReactElement {
  const pictures = useItems();
  const scale = useResults()?.run.scale;
  const subjects = useMemo(() => subjectsOf(pictures), [pictures]);
  const choices = [undefined, '', ...subjects.slice(0, MOST_SUBJECTS)];
  const groups = groupLevels(scale?.levels ?? []);
  const gaps = (scale?.levels.length ?? 0) > SHORT_SCALE ? [2, 5, 10, 20] : [1, 2, 3];
  const step = scale ? stepOf(scale) : { size: 1 };
  return (
    <div className="grid grid-cols-2 gap-3">
      <Select
        label="Sort by"
        options={Object.entries(SORTS).map(([value, label]) => ({
          value: value as SortKey,
          label,
          isDisabled: !scale && ['answer', 'disagreement'].includes(value),
        }))}
        value={query.sort}
        onChange={(sort) => changeQuery({ sort })}
      />
      <Checkbox
        label="Reverse"
        className="mb-1.5 self-end"
        isSelected={query.reversed ?? false}
        onChange={(reversed) => changeQuery({ reversed })}
      />
      <hr className="col-span-2 border-line" />
      <Select
        label="Subject"
        description={subjects.length > MOST_SUBJECTS ? `The first ${MOST_SUBJECTS}. Search for others.` : undefined}
        options={choices.map((subject, value) => ({ value, label: subject === undefined ? 'Any' : subject || 'None' }))}
        value={choices.indexOf(query.subject)}
        onChange={(index) => changeQuery({ subject: choices[index] })}
      />
      <Select
        label="Set"
        options={SPLITS}
        value={query.split ?? 'any'}
        onChange={(split) => changeQuery({ split: split === 'any' ? undefined : split })}
      />
      <Select
        label="The model’s answer"
        isDisabled={!scale}
        options={[{ value: -1, label: 'Any' }, ...groups.map(({ label }, value) => ({ value, label }))]}
        value={groups.findIndex(({ from }) => from === query.answer?.[0])}
        onChange={(index) => changeQuery({ answer: index < 0 ? undefined : [groups[index].from, groups[index].to] })}
      />
      <Select
        label="Disagreement"
        isDisabled={!scale}
        options={[
          { value: 0, label: 'Any' },
          ...gaps.map((value) => ({ value, label: `${stepText({ ...step, size: value * step.size })} or more` })),
        ]}
        value={query.disagreement ?? 0}
        onChange={(gap) => changeQuery({ disagreement: gap || undefined })}
      />
      <p className="col-span-2 text-xs text-muted">
        {scale
          ? 'Pictures that were labelled at the time of the run have an answer, each from a model that had not seen it.'
          : 'Train a model to sort and filter by its answers.'}
      </p>
    </div>
  );
}
