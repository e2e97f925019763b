'use client';
import type { ReactElement } from 'react';
import { loadRun, openModelFile, useModel, type Origin } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { useRun } from '@/app/_state/run';
import { Button } from '@/app/_ui/button';
import { download, fileName } from '@/app/_ui/download';
import { FileInput } from '@/app/_ui/file-input';
import { Download, FileUp } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import type { Model } from '@/lib/ordinal';
import { Grading } from '../grading/grading';
import { Predictor } from '../predictor/predictor';
import { Exports } from '../publish/exports';
import { Publish } from '../publish/publish';
import { Step } from './step';

function ModelLine({ model, origin }: { model: Model; origin: Origin }): ReactElement {
  const number = useModel(({ results }) => results?.run.number);
  const source =
    origin.kind === 'file' ? origin.name : origin.kind === 'early' ? 'the quick model, for now' : `run ${number ?? ''}`;
  return (
    <p className="min-w-0 flex-1 basis-56 text-sm wrap-anywhere text-muted">
      Using <b className="font-semibold text-ink">{source}</b>, with a mean error of{' '}
      {model.report.figures.mae.toFixed(2)} levels.
    </p>
  );
}

export function UseStep(): ReactElement {
  const { current, loading, failure } = useModel();
  const name = useProject(({ project }) => project.name);
  const trained = useProject(({ project }) => project.runId !== undefined);
  const running = useRun(({ status }) => status === 'running');
  // While a run goes on, a download would be of a model that is about to be replaced.
  const settled = running ? undefined : current?.model;
  const reload = (label: string): ReactElement => (
    <Button size="small" onPress={() => void attempt(loadRun)}>
      {label}
    </Button>
  );
  const pending = loading ? (
    <ProgressBar label="Loading the model" />
  ) : (
    <p className="text-sm text-muted">Train a model, or open one, and its answers appear here.</p>
  );
  return (
    <Step number={3} title="Use" lead="Try it, grade a folder with it, or take it with you.">
      <div className="flex flex-wrap items-center gap-2">
        {current && <ModelLine {...current} />}
        {current?.origin.kind === 'file' && trained && reload('Back to this project’s model')}
        <Button
          icon={Download}
          isDisabled={!settled}
          onPress={() => void attempt(async () => settled && download(await settled.save(), fileName(name, '.rung')))}
        >
          Download model
        </Button>
        <FileInput label="Open a model" icon={FileUp} accept=".rung" onFiles={([file]) => void openModelFile(file)} />
      </div>
      {failure && (
        <Notice tone="error" title="The model could not be opened" action={trained && !current && reload('Try again')}>
          {failure}
        </Notice>
      )}
      <Predictor model={current?.model} pending={pending} />
      {settled && (
        <div className="grid gap-x-10 gap-y-6 border-t border-line pt-5 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
          <section aria-labelledby="grading" className="flex min-w-0 flex-col gap-2">
            <h3 id="grading" className="font-display text-lg font-semibold">
              Many pictures at once
            </h3>
            <Grading model={settled} title={name} />
          </section>
          <section aria-labelledby="publishing" className="flex min-w-0 flex-col gap-2">
            <h3 id="publishing" className="font-display text-lg font-semibold">
              Publish
            </h3>
            <Publish model={settled} title={name} />
            <h3 className="mt-4 font-display text-lg font-semibold">Export</h3>
            <Exports model={settled} title={name} />
          </section>
        </div>
      )}
    </Step>
  );
}
