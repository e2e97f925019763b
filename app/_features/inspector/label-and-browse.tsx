'use client';
import { useRef, useState, type ReactElement } from 'react';
import { LabelKeys } from '@/app/_components/keys/label-keys';
import { useKeys } from '@/app/_components/keys/use-keys';
import { LevelMenu } from '@/app/_components/level-menu';
import { labelItems } from '@/app/_state/actions';
import { inspect, useDialogs } from '@/app/_state/dialogs';
import { session, useProject } from '@/app/_state/studio';
import type { Place } from '@/lib/ordinal/basics';
import type { LabelledItem, UndoStep } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { ArrowLeft, ArrowRight } from '@/lib/ui/icons';

/** The open picture's label, the way to its neighbours, and the keys for both. */
export function LabelAndBrowse({ picture }: { picture: LabelledItem }): ReactElement {
  const among = useDialogs(({ inspected }) => inspected?.among) ?? [];
  const project = useProject();
  const row = useRef<HTMLDivElement>(null);
  const [before] = useState<ReadonlySet<UndoStep>>(() => new Set(session.state.getState().undo));
  const place = among.findIndex(({ id }) => id === picture.id);

  function move(by: number): void {
    if (among[place + by]) inspect(among[place + by].id, among);
  }
  /** Only what was done here, so that it never reaches an import behind the dialog. */
  function back(): void {
    const step = session.state.getState().undo.at(-1);
    if (!step?.about || before.has(step)) return;
    session.move('undo');
    inspect(step.about[0], among);
  }
  function give(place: Place | undefined): void {
    if (place?.level !== picture.label?.level || place?.value !== undefined) labelItems([picture.id], place);
  }
  useKeys(
    'inspector',
    {
      move: (key) => move(key === 'arrowleft' ? -1 : 1),
      back: (_, { shiftKey }) => shiftKey || back(),
    },
    row,
  );
  return (
    <div ref={row} className="flex items-center gap-2 text-sm text-muted">
      Label
      <LevelMenu label="Label" className="mr-auto min-w-28 shrink!" current={picture} onChoose={give} />
      <LabelKeys isActive scale={project} onLabel={give} />
      <IconButton icon={ArrowLeft} label="The picture before" isDisabled={place < 1} onPress={() => move(-1)} />
      <IconButton icon={ArrowRight} label="The next picture" isDisabled={!among[place + 1]} onPress={() => move(1)} />
    </div>
  );
}
