'use client';
import type { ReactElement } from 'react';
import { RunProgress } from '@/app/_components/run-progress';
import { StatusBar } from '@/app/_components/status-bar';
import { useResults, useRun } from '@/app/_state/studio';
import { useReadiness } from '@/app/_state/use-readiness';
import { ChartColumn } from '@/lib/ui/icons';
import { RunTabs } from './run-tabs';
import { Summary } from './summary';

function NoResults(): ReactElement {
  const { ready, hint } = useReadiness();
  return (
    <div className="flex flex-col items-center gap-2 py-20 text-center">
      <ChartColumn strokeWidth={1.1} className="size-14 text-accent" />
      <h2 className="heading">No results yet</h2>
      <p className="max-w-sm text-sm text-muted">
        {ready ? 'Press Train. It runs on this device, and then tells you here how far to trust the model.' : hint}
      </p>
    </div>
  );
}

/** What the run in use found, under the progress of a new one. */
export function ResultsView({ tab }: { tab?: string }): ReactElement {
  const results = useResults();
  const running = useRun(({ status }) => status === 'running');
  return (
    <section aria-label="Results" className="flex min-h-0 flex-1 flex-col">
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="view">
          <RunProgress />
          {results ? (
            <>
              <Summary results={results} />
              <RunTabs results={results} tab={tab} />
            </>
          ) : (
            !running && <NoResults />
          )}
        </div>
      </div>
      <StatusBar />
    </section>
  );
}
