'use client';
import { useState, type ComponentProps, type ReactElement } from 'react';

interface DraftInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string;
  onCommit: (text: string) => void;
}

/** A field that reports its text on Enter or on leaving it, so that a whole edit is one step to undo. */
export function DraftInput({ label, value, onCommit, className = 'control', ...props }: DraftInputProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  function finish(): void {
    if (draft !== undefined && draft !== value) onCommit(draft);
    setDraft(undefined);
  }
  return (
    <input
      {...props}
      aria-label={label}
      className={className}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === 'Enter') finish();
        if (event.key === 'Escape' && draft !== undefined) {
          event.stopPropagation();
          setDraft(undefined);
        }
      }}
    />
  );
}
