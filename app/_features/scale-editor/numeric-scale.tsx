'use client';
import type { ReactElement } from 'react';
import { useProject } from '@/app/_state/studio';
import { setLevelNumbers, type ProjectLevel } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Disclosure } from '@/lib/ui/disclosure';
import { DraftInput } from '@/lib/ui/draft-input';
import { TextField } from '@/lib/ui/text-field';
import type { EditScale } from './level-rows';

const FIELD_NAMES = { value: 'Number', min: 'Start', max: 'End' };

function NumberRow(props: { level: ProjectLevel; ranges: boolean; editScale: EditScale }): ReactElement {
  const { level, ranges, editScale } = props;
  return (
    <li className="flex items-center gap-2 text-sm">
      <span className="flex-1 truncate">{level.label}</span>
      {(ranges ? (['min', 'max'] as const) : (['value'] as const)).map((field) => (
        <DraftInput
          key={field}
          type="number"
          step="any"
          label={`${FIELD_NAMES[field]} of ${level.label}`}
          className="control h-9 w-24"
          value={String(level[field] ?? level.value ?? '')}
          onCommit={(text) =>
            editScale((contents) => setLevelNumbers(contents, level.id, { [field]: text ? Number(text) : undefined }))
          }
        />
      ))}
    </li>
  );
}

interface BandsProps {
  text: string;
  onChange: (text: string) => void;
  onSubmit: () => void;
}

function Bands({ text, onChange, onSubmit }: BandsProps): ReactElement {
  return (
    <form
      className="flex items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <TextField
        label="Start a new band at"
        description="Such as 18, 40, 65. Pictures keep their numbers, so you can group them again."
        className="flex-1"
        value={text}
        onChange={onChange}
      />
      <Button type="submit" className="mt-6.5">
        Group
      </Button>
    </form>
  );
}

/** What the levels stand for: numbers or ranges, in a unit. */
export function NumericScale({ editScale, bands }: { editScale: EditScale; bands: BandsProps }): ReactElement {
  const { levels, unit } = useProject();
  const ranges = levels.some(({ min, max }) => (min ?? max) !== undefined);
  const numeric = levels.every(({ value, min, max }) => (value ?? min ?? max) !== undefined);
  return (
    <Disclosure title="Numbers, unit and bands">
      <div className="flex flex-col gap-4">
        <p className="text-sm text-muted">
          When every level stands for a number and the scale has a unit, answers come in that unit: “6.5 days”.
        </p>
        <label className="flex items-center gap-2 text-sm font-semibold">
          <span className="flex-1">Unit</span>
          <DraftInput
            label="Unit"
            placeholder="years, mm, days"
            className="control h-9 w-50 font-normal"
            value={unit ?? ''}
            onCommit={(text) => editScale(() => ({ project: { unit: text.trim() || undefined } }))}
          />
        </label>
        {numeric && <Bands {...bands} />}
        <ul className="flex flex-col gap-1.5">
          {levels.map((level) => (
            <NumberRow key={level.id} level={level} ranges={ranges} editScale={editScale} />
          ))}
        </ul>
      </div>
    </Disclosure>
  );
}
