import type { ReactElement, ReactNode } from 'react';

interface StepProps {
  number: number;
  title: string;
  lead: string;
  children: ReactNode;
}

export function Step({ number, title, lead, children }: StepProps): ReactElement {
  return (
    <section aria-labelledby={`step-${number}`} className="card flex flex-col gap-5 p-4 sm:p-6">
      <div className="flex gap-3">
        <span
          aria-hidden
          className="grid size-8 shrink-0 place-items-center rounded-full bg-accent-soft font-display text-lg font-semibold text-accent"
        >
          {number}
        </span>
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-4">
          <h2 id={`step-${number}`} className="heading">
            {title}
          </h2>
          <p className="text-sm text-muted">{lead}</p>
        </div>
      </div>
      {children}
    </section>
  );
}
