/** What every labelled field takes. */
export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  description?: string;
  className?: string;
}

export const FIELD = 'flex min-w-0 flex-col gap-1.5';
export const DESCRIPTION = 'text-xs text-muted';

export function labelStyle(hidden?: boolean): string {
  return hidden ? 'sr-only' : 'text-sm font-semibold';
}
