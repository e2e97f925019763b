'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useImporting } from '@/app/_features/import/tasks';
import { showKeys } from '@/app/_features/keys/key-help';
import { useKeys } from '@/app/_features/keys/use-keys';
import { redo, undo } from '@/app/_state/edits';
import { useProject, type Step } from '@/app/_state/project';
import { Button, IconButton } from '@/lib/ui/button';
import { Keyboard, Redo2, Undo2 } from '@/lib/ui/icons';

interface HistoryBarProps {
  /** What the last step was, and the last one taken back. Each completes "Undo …". */
  back?: string;
  forward?: string;
  onMove: (undone: boolean) => void;
  children?: ReactNode;
}

/** The foot of a view that edits something. It holds undo, and its keys. */
export function HistoryBar({ back, forward, onMove, children }: HistoryBarProps): ReactElement {
  const [said, setSaid] = useState('');

  function move(undone: boolean): void {
    const step = undone ? back : forward;
    if (step === undefined) return;
    setSaid(`${undone ? 'Undid' : 'Redid'} ${step}.`);
    onMove(undone);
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

interface StatusBarProps {
  /** Told of each step that is taken back, or made again. */
  onStep?: (step: Step, undone: boolean) => void;
  /** Which steps it can take back or make again. */
  reaches?: (step: Step) => boolean;
  children?: ReactNode;
}

/** With the project's history. */
export function StatusBar({ onStep, reaches = () => true, children }: StatusBarProps): ReactElement {
  // A step taken back could take away the levels that an import is filling.
  const importing = useImporting();
  const steps = [useProject((state) => state.undo.at(-1)), useProject((state) => state.redo.at(-1))];
  const [back, forward] = steps.map((step) => (step && !importing && reaches(step) ? step.label : undefined));
  function move(undone: boolean): void {
    const step = undone ? undo() : redo();
    if (step) onStep?.(step, undone);
  }
  return (
    <HistoryBar back={back} forward={forward} onMove={move}>
      {children}
    </HistoryBar>
  );
}
