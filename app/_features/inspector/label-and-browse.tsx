'use client';
import { useRef, useState, type ReactElement } from 'react';
import { LevelMenu } from '@/app/_features/gallery/level-menu';
import { levelOfKey } from '@/app/_features/keys/table';
import { useKeys } from '@/app/_features/keys/use-keys';
import { label, undo } from '@/app/_state/edits';
import { useProject, type Step } from '@/app/_state/project';
import type { ProjectPicture } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { ArrowLeft, ArrowRight } from '@/lib/ui/icons';
import { inspect, useInspected } from './inspected';

/** The open picture's label, the way to its neighbours, and the keys for both. */
export function LabelAndBrowse({ picture }: { picture: ProjectPicture }): ReactElement {
  const among = useInspected((state) => state.among);
  const row = useRef<HTMLDivElement>(null);
  const [before] = useState<ReadonlySet<Step>>(() => new Set(useProject.getState().undo));
  const place = among.findIndex(({ id }) => id === picture.id);

  function move(by: number): void {
    if (among[place + by]) inspect(among[place + by].id, among);
  }
  /** Only what was done here, so that it never reaches an import behind the dialog. */
  function back(): void {
    const step = useProject.getState().undo.at(-1);
    if (!step?.selected || before.has(step)) return;
    undo();
    inspect(step.selected[0], among);
  }
  function give(levelId: string | undefined): void {
    if (levelId !== picture.levelId) label([picture.id], levelId, [picture.id]);
  }
  useKeys(
    'inspector',
    {
      move: (key) => move(key === 'arrowleft' ? -1 : 1),
      label(key) {
        const level = levelOfKey(useProject.getState().project.levels, key);
        if (level) give(level.id);
      },
      back: (_, { shiftKey }) => shiftKey || back(),
    },
    row,
  );
  return (
    <div ref={row} className="flex items-center gap-2 text-sm text-muted">
      Label
      <LevelMenu label="Label" className="mr-auto min-w-28 shrink!" current={picture} onChoose={give} />
      <IconButton icon={ArrowLeft} label="The picture before" isDisabled={place < 1} onPress={() => move(-1)} />
      <IconButton icon={ArrowRight} label="The next picture" isDisabled={!among[place + 1]} onPress={() => move(1)} />
    </div>
  );
}
