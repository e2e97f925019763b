'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { redo, undo } from '@/app/_state/edits';
import { useProject, type Step } from '@/app/_state/project';
import { Button, IconButton } from '@/app/_ui/button';
import { Keyboard, Redo2, Undo2 } from '@/app/_ui/icons';
import { useImport } from '../import/tasks';
import { showKeys } from '../keys/key-help';
import { useKeys } from '../keys/use-keys';

interface StatusBarProps {
  /** Told of each step that is taken back, or made again. */
  onStep?: (step: Step, undone: boolean) => void;
  children?: ReactNode;
}

/** The foot of a view that edits the project. It holds undo, and its keys. */
export function StatusBar({ onStep, children }: StatusBarProps): ReactElement {
  // A step taken back could take away the levels that an import is filling.
  const importing = useImport(({ count }) => count > 0);
  const back = useProject((state) => (importing ? undefined : state.undo.at(-1)));
  const forward = useProject((state) => (importing ? undefined : state.redo.at(-1)));
  const [said, setSaid] = useState('');

  function move(undone: boolean): void {
    const step = importing ? undefined : undone ? undo() : redo();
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
        <span className="truncate">Undo {back?.label}</span>
      </Button>
      <IconButton
        size="small"
        icon={Redo2}
        label={forward ? `Redo ${forward.label}` : 'Redo'}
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
