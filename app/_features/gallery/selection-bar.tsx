'use client';
import { useState, type ReactElement, type Ref } from 'react';
import { LabelKeys } from '@/app/_components/keys/label-keys';
import { levelKeys, SHORT_SCALE } from '@/app/_components/keys/table';
import { LevelMark } from '@/app/_components/level-mark';
import { LevelMenu } from '@/app/_components/level-menu';
import { Thumbnail } from '@/app/_components/thumbnail';
import { labelItems } from '@/app/_state/actions';
import { useProject } from '@/app/_state/studio';
import { grouped } from '@/lib/ordinal/wording';
import { sourceOf, type LabelledItem } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Ellipsis, FlaskConical, Maximize2, Tag, Trash2, X } from '@/lib/ui/icons';
import { Menu, MenuItem, MenuSeparator } from '@/lib/ui/menu';
import { SingleClickButton } from '@/lib/ui/single-click-button';
import { actOnSelection, moveSelected, removeSelected } from './actions';
import { lookCloser, reveal, selectedOn, setSelection, useGallery } from './selection';
import { SubjectDialog } from './subject-dialog';

/**
 * What can be done with the selected pictures. It floats over the grid, so that nothing moves when it comes, and is
 * laid out even while it is hidden, so that the grid knows its height.
 */
export function SelectionBar({
  order,
  ref,
}: {
  order: readonly LabelledItem[];
  ref: Ref<HTMLDivElement>;
}): ReactElement {
  const project = useProject();
  const { levels } = project;
  const selected = selectedOn(
    order,
    useGallery((state) => state.selected),
  );
  const choosing = useGallery((state) => state.choosing);
  const [naming, setNaming] = useState(false);
  const keys = levelKeys(project);
  const tested = selected.every(({ split }) => split === 'test');
  const act = (action: (ids: number[]) => void): void => actOnSelection(order, 'button', action);

  function clear(): void {
    setSelection([]);
    reveal();
  }

  return (
    <div
      ref={ref}
      className={classes(
        'pointer-events-none absolute inset-x-0 bottom-0 flex justify-center p-2 md:p-3',
        selected.length === 0 && 'invisible',
      )}
    >
      <div
        role="group"
        aria-label="The selection"
        className="card pointer-events-auto flex max-w-full flex-wrap items-center gap-1.5 rounded-xl p-1.5 shadow-float max-md:w-full"
      >
        <IconButton size="small" icon={X} label="Clear the selection" onPress={clear} />
        {/* The selected pictures may have scrolled out of sight. */}
        <div className="flex w-13 -space-x-4 max-[23rem]:hidden">
          {selected.slice(0, 3).map((item) => (
            <Thumbnail
              key={item.id}
              of={sourceOf(item)}
              className="size-7 shrink-0 rounded object-cover ring-1 ring-surface"
            />
          ))}
        </div>
        <span className="min-w-20 text-sm font-semibold tabular-nums max-md:mr-auto">
          {grouped(selected.length)} selected
        </span>
        {levels.length <= SHORT_SCALE && (
          <div className="flex min-w-0 flex-wrap gap-1.5 empty:hidden max-md:order-last max-md:w-full">
            {levels.map(({ id, label }, level) => (
              <SingleClickButton
                key={id}
                size="small"
                aria-label={`Label as ${label}`}
                className="max-w-40 max-md:min-h-10 max-md:grow"
                onPress={() => act((ids) => labelItems(ids, { level }))}
              >
                <LevelMark level={level} levelCount={levels.length} />
                <span className="truncate">{label}</span>
                {keys[level] && keys[level] !== label && (
                  <kbd className="key px-1! pointer-coarse:hidden">{keys[level]}</kbd>
                )}
              </SingleClickButton>
            ))}
          </div>
        )}
        <LevelMenu
          label="Label as"
          size="small"
          isOpen={choosing !== undefined}
          onOpenChange={(open) => useGallery.setState({ choosing: open ? 'button' : undefined })}
          onChoose={(place) => actOnSelection(order, choosing ?? 'button', (ids) => labelItems(ids, place))}
        />
        <Menu trigger={<IconButton size="small" icon={Ellipsis} label="More for the selection" />}>
          <MenuItem icon={Maximize2} onAction={() => lookCloser(selected[0], selected.length > 1 ? selected : order)}>
            Look closer
          </MenuItem>
          <MenuItem icon={Tag} onAction={() => setNaming(true)}>
            Set the subject
          </MenuItem>
          <MenuItem icon={FlaskConical} onAction={() => act((ids) => moveSelected(ids, !tested))}>
            {tested ? 'Take out of the test set' : 'Move to the test set'}
          </MenuItem>
          <MenuSeparator />
          <MenuItem icon={Trash2} danger onAction={() => act(removeSelected)}>
            Remove
          </MenuItem>
        </Menu>
      </div>
      <div className="pointer-events-auto">
        <LabelKeys
          scale={project}
          isActive={selected.length > 0}
          onLabel={(place) => actOnSelection(order, 'key', (ids) => labelItems(ids, place))}
        />
      </div>
      {naming && selected.length > 0 && (
        <SubjectDialog pictures={selected} act={act} onClose={() => setNaming(false)} />
      )}
    </div>
  );
}
