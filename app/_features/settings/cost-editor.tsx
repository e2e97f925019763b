'use client';
import { useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { DraftInput } from '@/lib/ui/draft-input';
import { NumberField } from '@/lib/ui/number-field';
import { Table } from '@/lib/ui/table';
import type { Level } from '@/lib/ordinal';
import { slopedCosts } from '@/lib/studio';
import { stepText, type Step } from '@/lib/ordinal/wording';

/** Past this, a table of every pair is more than anyone would fill in. */
const MOST_LEVELS = 12;

interface CostEditorProps {
  levels: readonly Level[];
  step: Step;
  costs: number[][];
  onChange: (costs: number[][]) => void;
}

export function CostEditor({ levels, step, costs, onChange }: CostEditorProps): ReactElement {
  const [low, setLow] = useState(1);
  const [high, setHigh] = useState(1);
  const cell = (truth: number, answer: number): ReactElement => (
    <DraftInput
      type="number"
      min={0}
      step="any"
      label={`Cost of answering ${levels[answer].label} for ${levels[truth].label}`}
      className="control h-8 w-16 px-2"
      disabled={truth === answer}
      value={String(costs[truth][answer])}
      onCommit={(text) => onChange(costs.with(truth, costs[truth].with(answer, Number(text) || 0)))}
    />
  );
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end gap-2">
        <NumberField
          label={`${stepText(step)} too low costs`}
          className="w-40"
          minValue={0}
          value={low}
          onChange={setLow}
        />
        <NumberField
          label={`${stepText(step)} too high costs`}
          className="w-40"
          minValue={0}
          value={high}
          onChange={setHigh}
        />
        <Button onPress={() => onChange(slopedCosts(levels.length, low || 0, high || 0))}>Fill in the costs</Button>
      </div>
      {levels.length <= MOST_LEVELS && costs.length === levels.length && (
        <Table
          label="Costs"
          columns={['Truth ↓ Answer →', ...levels.map(({ label }) => label)]}
          rows={levels.map(({ label }, truth) => [label, ...levels.map((_, answer) => cell(truth, answer))])}
        />
      )}
    </div>
  );
}
