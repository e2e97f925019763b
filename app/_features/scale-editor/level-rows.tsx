'use client';
import type { ReactElement } from 'react';
import { LevelMark } from '@/app/_features/gallery/level-mark';
import { usePictures, useProject } from '@/app/_state/project';
import { grouped } from '@/lib/ordinal/wording';
import { countPictures, mergeLevels, moveLevel, removeLevel, renameLevel } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { DraftInput } from '@/lib/ui/draft-input';
import { ArrowDown, ArrowUp, Ellipsis, Merge, Trash2 } from '@/lib/ui/icons';
import { Menu, MenuItem } from '@/lib/ui/menu';
import type { EditScale } from './edit-scale';

export function LevelRows({ editScale }: { editScale: EditScale }): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const counts = countPictures(levels, usePictures());
  return (
    <ol aria-label="Levels in order" className="flex flex-col gap-1.5">
      {levels.map(({ id, label }, place) => {
        const last = place === levels.length - 1;
        const move = (step: number): boolean => editScale(() => moveLevel(id, place + step));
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
                onAction={() => editScale((contents) => mergeLevels(contents, place))}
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
