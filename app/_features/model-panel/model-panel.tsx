'use client';
import type { ReactElement, ReactNode } from 'react';
import { ScaleNotice } from '@/app/_components/scale-notice';
import { attempt, models, useDescribedModel, useModel, useModelTitle, useRun } from '@/app/_state/studio';
import { Predictor } from '@/lib/embed';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { FileUp } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { Downloads } from './downloads';
import { ChangedLabels, ModelLine, UnstoredNotice } from './model-line';

/** The model in use: which it is, its answer to a picture, and its downloads. */
export function ModelPanel({ children }: { children: ReactNode }): ReactElement {
  const { current, loading, failure, results } = useModel((state) => state);
  const opened = current?.origin.kind === 'file' ? current.origin.name : undefined;
  const { model, refusal } = useDescribedModel();
  const trained = results !== undefined;
  const running = useRun(({ status }) => status === 'running');
  const reload = (label: string): ReactElement => (
    <Button size="small" onPress={() => void attempt(() => models.loadRun())}>
      {label}
    </Button>
  );
  const pending = loading ? (
    <ProgressBar label="Loading the model" />
  ) : (
    <p className="text-sm text-muted">Train a model, or open one, and its answers appear here.</p>
  );
  return (
    <section
      aria-labelledby="model"
      data-own-keys
      className="flex min-w-0 flex-col border-line max-lg:flex-1 lg:w-86 lg:shrink-0 lg:border-l 2xl:w-104"
    >
      <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-4 *:shrink-0">
        <div className="flex items-center justify-between gap-2">
          <h2 id="model" className="font-display text-xl font-semibold">
            The model
          </h2>
          <FileInput
            label="Open a model"
            size="small"
            variant="quiet"
            icon={FileUp}
            onFiles={([file]) => void models.openFile(file)}
          />
        </div>
        {current && <ModelLine current={current} />}
        {opened && (
          <Notice
            title={`${opened} is a file that you opened, and no run of this project`}
            action={trained && reload('Back to this project’s model')}
          >
            The answers, grades and downloads here come from it. It is not saved with the project.
          </Notice>
        )}
        <UnstoredNotice />
        {current?.origin.kind === 'run' && (
          <>
            <ChangedLabels />
            <ScaleNotice />
          </>
        )}
        {failure && (
          <Notice
            tone="error"
            title="The model could not be opened"
            action={trained && !current && reload('Try again')}
          >
            {failure}
          </Notice>
        )}
        {refusal && (
          <Notice tone="warning" title="This model has no rule">
            {refusal}
          </Notice>
        )}
        <Predictor model={model} pending={pending} compact />
        {children}
      </div>
      {/* While a run goes on, a download would be of a model that is about to be replaced. */}
      <Downloads key={opened} model={running ? undefined : model} title={useModelTitle()} own={!opened} />
    </section>
  );
}
