'use client';
import type { ReactElement } from 'react';
import { Advanced } from './advanced';
import { MetricPicker } from './metric-picker';
import { useReadiness } from '@/app/_state/use-readiness';
import { Notice } from '@/lib/ui/notice';

export function SettingsView(): ReactElement {
  const readiness = useReadiness();
  const badCosts = readiness.ownCosts !== undefined && readiness.costs === undefined;
  return (
    <section aria-labelledby="settings" className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="view">
        <div>
          <h2 id="settings" className="heading">
            Settings
          </h2>
          <p className="text-sm text-muted">They suit most projects as they are. A change counts from the next run.</p>
        </div>
        <MetricPicker {...readiness} />
        {badCosts && <Notice tone="warning">{readiness.obstacle}</Notice>}
        <h3 className="border-t border-line pt-5 font-display text-lg font-semibold">Advanced</h3>
        <Advanced />
      </div>
    </section>
  );
}
