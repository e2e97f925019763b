'use client';
import { useState, type ReactElement } from 'react';
import { edit, redo, undo } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { Button, IconButton } from '@/app/_ui/button';
import { Ellipsis, FlaskConical, Maximize2, Redo2, Tag, Trash2, Undo2, X } from '@/app/_ui/icons';
import { Menu, MenuItem, MenuSeparator } from '@/app/_ui/menu';
import { setOnPictures, type ProjectPicture } from '@/lib/studio';
import { grouped } from '@/lib/ordinal/wording';
import { useImport } from '../import/tasks';
import { inspect } from '../inspector/inspected';
import { removePictures } from './grid-keys';
import { LevelSelect } from './level-select';
import { selectedOn, setSelection, useGallery } from './selection';
import { SubjectDialog } from './subject-dialog';

/** What can be done with the selected pictures, and undo. */
export function SelectionBar({ pictures }: { pictures: readonly ProjectPicture[] }): ReactElement {
  const selection = useGallery(({ selected }) => selected);
  const importing = useImport(({ count }) => count > 0);
  const back = useProject((state) => (importing ? undefined : state.undo.at(-1)));
  const forward = useProject((state) => (importing ? undefined : state.redo.at(-1)));
  const [naming, setNaming] = useState(false);
  const selected = selectedOn(pictures, selection);
  const ids = selected.map(({ id }) => id);
  const tested = selected.every(({ split }) => split === 'test');
  const moveTest = (): void =>
    edit('the test set’s change', setOnPictures(ids, { split: tested ? undefined : 'test' }));
  return (
    <div className="flex min-h-10 flex-wrap items-center gap-2">
      {selected.length === 0 ? (
        <Button
          variant="quiet"
          isDisabled={pictures.length === 0}
          onPress={() => setSelection(pictures.map(({ id }) => id))}
        >
          Select all
        </Button>
      ) : (
        <>
          <IconButton icon={X} label="Clear the selection" onPress={() => setSelection([])} />
          <span className="text-sm font-semibold tabular-nums">{grouped(selected.length)} selected</span>
          <LevelSelect label="Label as" hideLabel className="w-36" ids={ids} />
          <Menu trigger={<IconButton icon={Ellipsis} variant="secondary" label="More for the selection" />}>
            <MenuItem icon={Maximize2} onAction={() => inspect(ids[0])}>
              Look closer
            </MenuItem>
            <MenuItem icon={Tag} onAction={() => setNaming(true)}>
              Set the subject
            </MenuItem>
            <MenuItem icon={FlaskConical} onAction={moveTest}>
              {tested ? 'Take out of the test set' : 'Move to the test set'}
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Trash2} danger onAction={() => removePictures(ids)}>
              Remove
            </MenuItem>
          </Menu>
        </>
      )}
      <div className="ml-auto flex">
        <IconButton icon={Undo2} label={back ? `Undo ${back.label}` : 'Undo'} isDisabled={!back} onPress={undo} />
        <IconButton
          icon={Redo2}
          label={forward ? `Redo ${forward.label}` : 'Redo'}
          isDisabled={!forward}
          onPress={redo}
        />
      </div>
      {naming && selected.length > 0 && <SubjectDialog pictures={selected} onClose={() => setNaming(false)} />}
    </div>
  );
}
