'use client';
import type { ReactElement } from 'react';
import { LevelMark } from '@/app/_components/level-mark';
import { useItems, useLevels } from '@/app/_state/studio';
import { grouped } from '@/lib/ordinal/wording';
import { countLabels, mergeLevels, moveLevel, removeLevel, renameLevel, type Edit } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { DraftInput } from '@/lib/ui/draft-input';
import { ArrowDown, ArrowUp, Ellipsis, Merge, Trash2 } from '@/lib/ui/icons';
import { Menu, MenuItem } from '@/lib/ui/menu';

/** Makes an edit of the scale, and says whether it was accepted. A refusal shows in the editor. */
export type EditScale = (edit: Edit) => boolean;

export function LevelRows({ editScale }: { editScale: EditScale }): ReactElement {
  const levels = useLevels();
  const counts = countLabels({ levels }, useItems());
  return (
    <ol aria-label="Levels in order" className="flex flex-col gap-1.5">
      {levels.map(({ id, label }, place) => {
        const last = place === levels.length - 1;
        const move = (step: number): boolean => editScale((contents) => moveLevel(contents, id, place + step));
        return (
          <li key={id} className="flex items-center gap-1">
            <LevelMark level={place} levelCount={levels.length} />
            <DraftInput
              label={`Name of level ${place + 1}`}
              className="control ml-1"
              value={label}
              onCommit={(name) => editScale((contents) => renameLevel(contents, id, name))}
            />
            <span title="Pictures" className="min-w-9 shrink-0 px-1 text-right text-sm text-muted tabular-nums">
              {grouped(counts[place])}
            </span>
            <IconButton
              size="small"
              icon={ArrowUp}
              label={`Move ${label} up`}
              isDisabled={place === 0}
              onPress={() => move(-1)}
            />
            <IconButton
              size="small"
              icon={ArrowDown}
              label={`Move ${label} down`}
              isDisabled={last}
              onPress={() => move(1)}
            />
            <Menu trigger={<IconButton size="small" icon={Ellipsis} label={`More for ${label}`} />}>
              <MenuItem
                icon={Merge}
                isDisabled={last}
                onAction={() => editScale((contents) => mergeLevels(contents, [id, levels[place + 1].id]))}
              >
                Merge with the next level
              </MenuItem>
              <MenuItem icon={Trash2} danger onAction={() => editScale((contents) => removeLevel(contents, id))}>
                Remove, and unlabel its pictures
              </MenuItem>
            </Menu>
          </li>
        );
      })}
    </ol>
  );
}
