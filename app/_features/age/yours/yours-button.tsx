'use client';
import { useState, type ReactElement } from 'react';
import { PlainButton } from '@/lib/ui/plain-button';
import { Sparkles } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { useHydrated } from '@/lib/ui/use-hydrated';
import type Dialog from './make-it-yours';

/** The dialog's code is fetched at the first press. If that fails, the page goes on working. */
export function YoursButton({ onUse }: { onUse: (model: Blob) => void }): ReactElement {
  const [code, setCode] = useState<{ default: typeof Dialog } | 'loading' | 'failed'>();
  const [isOpen, setOpen] = useState(false);
  const hydrated = useHydrated();

  function open(): void {
    setOpen(true);
    if (typeof code === 'object') return;
    setCode('loading');
    import('./make-it-yours').then(setCode, () => setCode('failed'));
  }
  function take(model: Blob): void {
    setOpen(false);
    onUse(model);
  }
  return (
    <>
      <PlainButton
        icon={Sparkles}
        className="sm:ml-auto"
        disabled={!hydrated}
        aria-busy={code === 'loading'}
        onClick={open}
      >
        Make it yours
      </PlainButton>
      {code === 'failed' && (
        <Notice tone="error" className="w-full">
          This part of Rung could not be downloaded. Check the connection, and reload the page.
        </Notice>
      )}
      {typeof code === 'object' && <code.default isOpen={isOpen} onClose={() => setOpen(false)} onUse={take} />}
    </>
  );
}
