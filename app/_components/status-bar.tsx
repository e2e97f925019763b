'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { showKeys } from '@/app/_state/dialogs';
import { useImporting } from '@/app/_state/imports';
import { session, useSession } from '@/app/_state/studio';
import type { UndoStep } from '@/lib/studio';
import { Button, IconButton } from '@/lib/ui/button';
import { Keyboard, Redo2, Undo2 } from '@/lib/ui/icons';
import { useKeys } from './keys/use-keys';

interface StatusBarProps {
  /** Told of each step that is taken back, or made again. */
  onStep?: (step: UndoStep, undone: boolean) => void;
  /** Which steps it can take back or make again. */
  reaches?: (step: UndoStep) => boolean;
  children?: ReactNode;
}

/** The foot of a view that edits something. It holds undo, and its keys. */
export function StatusBar({ onStep, reaches = () => true, children }: StatusBarProps): ReactElement {
  const [said, setSaid] = useState('');
  // A step taken back could take away the levels that an import is filling.
  const importing = useImporting();
  const steps = [useSession(({ undo }) => undo.at(-1)), useSession(({ redo }) => redo.at(-1))];
  const [back, forward] = steps.map((step) => (step && !importing && reaches(step) ? step.label : undefined));

  function move(undone: boolean): void {
    const step = (undone ? back : forward) !== undefined && session.move(undone ? 'undo' : 'redo');
    if (!step) return;
    setSaid(`${undone ? 'Undid' : 'Redid'} ${step.label}.`);
    onStep?.(step, undone);
  }

  useKeys('history', { undo: (_, { shiftKey }) => move(!shiftKey), redo: () => move(false) });

  return (
    <div className="flex h-11 shrink-0 items-center gap-1 border-t border-line px-2 text-sm md:px-3">
      <Button
        size="small"
        variant="quiet"
        icon={Undo2}
        className="min-w-0 shrink! font-medium!"
        isDisabled={!back}
        onPress={() => move(true)}
      >
        <span className="truncate">Undo {back}</span>
      </Button>
      <IconButton
        size="small"
        icon={Redo2}
        label={forward ? `Redo ${forward}` : 'Redo'}
        isDisabled={!forward}
        onPress={() => move(false)}
      />
      <p aria-live="polite" className="sr-only">
        {said}
      </p>
      <div className="ml-auto flex shrink-0 items-center gap-2">
        {children}
        <span className="pointer-coarse:hidden">
          <IconButton size="small" icon={Keyboard} label="Keys" onPress={showKeys} />
        </span>
      </div>
    </div>
  );
}
