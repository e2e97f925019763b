import type { ReactElement } from 'react';

/** A ladder with one rung picked out. */
export function Logo({ className }: { className?: string }): ReactElement {
  return (
    <svg viewBox="0 0 32 32" aria-hidden className={className} strokeWidth="2.5" strokeLinecap="round">
      <rect width="32" height="32" rx="8" fill="#0b6655" />
      <path d="M10 7v18M22 7v18M10 21.5h12M10 16h12" stroke="#fff" />
      <path d="M7.5 10.5h17" stroke="#ffbb3d" strokeWidth="3.5" />
    </svg>
  );
}
