'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { attempt, models, useContents, useModel } from '@/app/_state/studio';
import { sum } from '@/lib/ordinal/basics';
import { counted, errorText, kindOf, meanErrorOf, METRICS, share } from '@/lib/ordinal/wording';
import { isTestOutOfDate, type Contents, type Run } from '@/lib/studio';
import { duration } from '@/lib/ui/amounts';
import { Button, IconButton } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { Trash2 } from '@/lib/ui/icons';
import { Table } from '@/lib/ui/table';
import { RunComparison } from './run-comparison';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });

function twoLines(main: ReactNode, detail: string): ReactElement {
  return (
    <span className="block min-w-20">
      {main} <span className="block text-xs font-normal text-muted">{detail}</span>
    </span>
  );
}

function describeSettings({ settings, report, automatic, adaptedFrom }: Run): string {
  if (adaptedFrom) return `adapted from ${adaptedFrom}${automatic ? ', while rating' : ''}`;
  const { effort, backbone, inputSize, region, base, extraBackbone, seed } = settings;
  const stage = effort !== 'quick' && report.stage === 'quick' && 'not fine-tuned';
  const parts = [
    automatic && 'while rating',
    effort,
    stage,
    backbone === 'faces' ? backbone : region && 'cropped',
    base?.name,
    extraBackbone && 'DINOv2',
    inputSize && `${inputSize} px`,
  ];
  return [...parts, `seed ${seed}`].filter(Boolean).join(', ');
}

function cellsOf(run: Run, contents: Contents): ReactElement[] {
  const { figures, counts, metric, seconds, method, compared } = run.report;
  const { mae, confidence, unit } = meanErrorOf(run.report, run.scale);
  const test = run.test?.evaluation;
  const testError = test && meanErrorOf(test, run.scale);
  const pictures = sum(counts);
  const unchecked = run.test?.when === 'later-unchecked' ? ', not checked for near copies' : '';
  const caveat = isTestOutOfDate(run, contents) ? ', out of date' : unchecked;
  return [
    twoLines(`Run ${run.number}`, WHEN.format(run.finishedAt)),
    twoLines(run.adaptedFrom ? 'Correct a model' : METRICS[kindOf(metric)].goal, describeSettings(run)),
    twoLines(counted(pictures, 'picture'), counted(counts.length, 'level')),
    twoLines(
      duration(seconds),
      `${counted(run.computed, 'picture')} newly processed${run.settings.extraBackbone ? ' by MobileNet' : ''}`,
    ),
    compared
      ? twoLines('–', 'levels from a ranking')
      : twoLines(
          errorText(mae, unit),
          method === 'optimistic' ? method : `${errorText(confidence.low)} to ${errorText(confidence.high)}`,
        ),
    compared
      ? twoLines(share(compared.agreement), `of ${counted(compared.count, 'comparison')}`)
      : twoLines(share(figures.accuracy), method),
    twoLines(
      testError ? errorText(testError.mae, testError.unit) : '–',
      test ? counted(test.figures.count, 'picture') + caveat : '',
    ),
  ];
}

/** Every run side by side, the latest first. */
export function Runs(): ReactElement {
  const contents = useContents();
  const { runs } = contents;
  const inUse = useModel(({ current, loading, results }) =>
    current ? current.origin.kind === 'run' && current.origin.run.id : loading && results?.run.id,
  );
  const [toDelete, setToDelete] = useState<Run>();
  const actions = (run: Run): ReactElement => (
    <span className="flex items-center justify-end gap-1 whitespace-nowrap">
      {run.id === inUse ? (
        <b className="px-2.5 font-semibold text-accent">In use</b>
      ) : (
        <Button size="small" onPress={() => void attempt(() => models.chooseRun(run.id))}>
          Use run {run.number}
        </Button>
      )}
      <IconButton size="small" icon={Trash2} label={`Delete run ${run.number}`} onPress={() => setToDelete(run)} />
    </span>
  );
  function discard({ id }: Run): void {
    setToDelete(undefined);
    void attempt(() => models.deleteRun(id));
  }
  return (
    <div className="flex flex-col gap-3">
      <Table
        label="Runs"
        columns={[
          'Run',
          'Settings',
          'Data',
          'Time',
          'Mean error',
          runs.some(({ report }) => report.compared) ? 'Right' : 'Exactly right',
          'Test error',
          'Model',
        ]}
        rows={runs.toReversed().map((run) => [...cellsOf(run, contents), actions(run)])}
      />
      {runs.length > 1 && <RunComparison runs={runs} />}
      {toDelete && (
        <Dialog
          title={`Delete run ${toDelete.number}?`}
          onClose={() => setToDelete(undefined)}
          actions={
            <Button variant="danger" icon={Trash2} onPress={() => discard(toDelete)}>
              Delete the run
            </Button>
          }
        >
          <p className="text-sm">Its model and its figures go for good. Your pictures and labels stay.</p>
        </Dialog>
      )}
    </div>
  );
}
