'use client';
import type { MouseEvent, ReactElement } from 'react';
import { buttonStyle } from '@/lib/ui/button-style';

/** It leaves the address alone, since the studio keeps its view there. */
function skip(event: MouseEvent): void {
  event.preventDefault();
  document.getElementById('main')?.focus();
}

export function SkipLink(): ReactElement {
  return (
    <a
      href="#main"
      className={`${buttonStyle({ variant: 'primary' })} fixed -top-20 left-3 z-50 focus:top-3`}
      onClick={skip}
    >
      Skip to the content
    </a>
  );
}
