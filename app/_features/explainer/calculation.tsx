import type { ReactElement } from 'react';

/** The steps of a calculation, with their live numbers. */
export function Calculation({ label, steps }: { label: string; steps: [name: string, sum: string][] }): ReactElement {
  return (
    <div role="group" aria-label={label}>
      <dl>
        {steps.map(([name, sum]) => (
          <div key={name} className="border-t border-line py-2.5 first:border-0">
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="font-medium tabular-nums">{sum}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
