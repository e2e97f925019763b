'use client';
import type { ReactElement } from 'react';
import { useModel } from '@/app/_state/model';
import { useRun } from '@/app/_state/run';
import { Notice } from '@/app/_ui/notice';
import { useModelTitle } from '../model-panel/use-model-title';
import { Grading } from './grading';

export function SortView({ hidden }: { hidden: boolean }): ReactElement {
  const current = useModel((state) => state.current);
  const running = useRun(({ status }) => status === 'running');
  return (
    <section aria-labelledby="sort" hidden={hidden} className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="view">
        <h2 id="sort" className="heading">
          Sort new pictures
        </h2>
        <Grading current={running ? undefined : current} title={useModelTitle()} />
        {(running || !current) && (
          <Notice>{running ? 'This waits for the run to end.' : 'This needs a model. Train one, or open one.'}</Notice>
        )}
      </div>
    </section>
  );
}
