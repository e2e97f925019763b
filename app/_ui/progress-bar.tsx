'use client';
import type { ReactElement } from 'react';
import { Label } from 'react-aria-components/Label';
import { ProgressBar as AriaProgressBar } from 'react-aria-components/ProgressBar';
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
  return (
    <AriaProgressBar
      value={value}
      maxValue={1}
      isIndeterminate={value === undefined}
      className={classes('flex flex-col gap-1.5 text-sm', className)}
    >
      {({ percentage, valueText, isIndeterminate }) => (
        <>
          <div className="flex flex-wrap justify-between gap-x-3">
            <Label className="font-medium">{label}</Label>
            <span className="text-muted tabular-nums">{detail ?? valueText}</span>
          </div>
          <div className="h-2 overflow-hidden rounded-full bg-line">
            <div
              className={classes('h-full rounded-full bg-accent', isIndeterminate && 'animate-sweep')}
              style={{ width: `${isIndeterminate ? 33 : percentage}%` }}
            />
          </div>
        </>
      )}
    </AriaProgressBar>
  );
}
