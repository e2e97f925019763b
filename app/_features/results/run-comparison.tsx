'use client';
import { useState, type ReactElement } from 'react';
import { InspectButton } from '@/app/_components/inspect-button';
import { JobStatus } from '@/app/_components/job-status';
import { useJob } from '@/app/_components/use-job';
import { session } from '@/app/_state/studio';
import { comparisonText, type ModelComparison } from '@/lib/ordinal/wording';
import { compareRuns, type PairedItem, type Run } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Select } from '@/lib/ui/select';

const PICTURES_SHOWN = 12;

type Sides = Record<'old' | 'new', Run>;

function Compared({ comparison, runs }: { comparison: ModelComparison<PairedItem>; runs: Sides }): ReactElement {
  const [verdict, details] = comparisonText(comparison, {
    old: `run ${runs.old.number}`,
    new: `run ${runs.new.number}`,
  });
  const shown = comparison.differing.slice(0, PICTURES_SHOWN);
  const among = shown.map(({ item }) => item);
  return (
    <>
      <p role="status" className="text-sm">
        <b className="block font-display text-lg font-semibold">{verdict} </b>
        {details} Neither run had learned from them, and their labels count as they are now.
        {shown.length > 0 && ' They differ most on these:'}
      </p>
      <ul
        aria-label="Where the runs differ most"
        className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-3"
      >
        {shown.map((pair) => (
          <li key={pair.item.id} className="flex min-w-0 flex-col gap-0.5 text-xs wrap-anywhere">
            <InspectButton label={`Look closer at ${pair.item.name}`} item={pair.item} among={among} />
            <p className="truncate text-muted">{pair.item.name}</p>
            <p>
              Labelled <b>{runs.new.scale.levels[pair.truth].label}</b>
            </p>
            {(['old', 'new'] as const).map((side) => (
              <p key={side}>
                Run {runs[side].number}:{' '}
                <b>{runs[comparison.scalesDiffer ? side : 'new'].scale.levels[pair[side].answer].label}</b>
              </p>
            ))}
          </li>
        ))}
      </ul>
    </>
  );
}

/** Two of at least two runs, on the same pictures. */
export function RunComparison({ runs }: { runs: readonly Run[] }): ReactElement {
  const [chosen, setChosen] = useState<Partial<Record<keyof Sides, string>>>({});
  const job = useJob<{ comparison: ModelComparison<PairedItem>; runs: Sides }>(undefined);
  const runOf = (side: keyof Sides, fromEnd: number): Run =>
    runs.find(({ id }) => id === chosen[side]) ?? runs[runs.length - fromEnd];
  const sides = { old: runOf('old', 2), new: runOf('new', 1) };
  const compare = (): void =>
    job.start(async (signal, report) => ({
      comparison: await compareRuns(session.contents, sides, signal, report),
      runs: sides,
    }));
  const { result } = job;
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end gap-2">
        {(['old', 'new'] as const).map((side) => (
          <Select
            key={side}
            label={side === 'old' ? 'Old model' : 'New model'}
            options={runs.map(({ id, number }) => ({ value: id, label: `Run ${number}` }))}
            value={sides[side].id}
            onChange={(id) => setChosen({ ...chosen, [side]: id })}
          />
        ))}
        <Button isDisabled={sides.old === sides.new} onPress={compare}>
          Is the new one better?
        </Button>
      </div>
      <JobStatus job={job} label="Scoring" stopLabel="Stop comparing" />
      {result?.runs.old.id === sides.old.id && result.runs.new.id === sides.new.id && <Compared {...result} />}
    </div>
  );
}
