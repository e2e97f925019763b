import type { ReactElement } from 'react';
import { classes } from './classes';

interface ProgressBarProps {
  label: string;
  /** From 0 to 1. Without it the bar only shows that work goes on. */
  value?: number;
  /** Shown in place of the percentage, such as the time left. */
  detail?: string;
  className?: string;
}

export function ProgressBar({ label, value, detail, className }: ProgressBarProps): ReactElement {
  const percentage = value === undefined ? undefined : Math.round(100 * Math.min(1, value || 0));
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percentage}
      className={classes('flex flex-col gap-1.5 text-sm', className)}
    >
      <div className="flex flex-wrap justify-between gap-x-3">
        <span className="font-medium">{label}</span>
        <span className="text-muted tabular-nums">{detail ?? (percentage !== undefined && `${percentage}%`)}</span>
      </div>
      <div className="h-2 overflow-hidden rounded-full bg-line">
        <div
          className={classes('h-full rounded-full bg-accent', percentage === undefined && 'animate-sweep')}
          style={{ width: `${percentage ?? 33}%` }}
        />
      </div>
    </div>
  );
}
