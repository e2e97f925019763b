'use client';
import { useMemo, type ReactElement } from 'react';
import { usePictures, useProject } from '@/app/_state/project';
import { ScaleButton } from '../scale-editor/scale-button';
import { DuplicatesNotice } from './duplicates-notice';
import { Grid } from './grid';
import { useGallery } from './selection';
import { SelectionBar } from './selection-bar';
import { FilterList } from './filter-list';
import { arrange } from './filters';
import type { Copy } from './tile';

export function Gallery(): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const pictures = usePictures();
  const chosen = useGallery(({ filter }) => filter);
  const { filters, duplicates } = useMemo(() => arrange(levels, pictures), [levels, pictures]);
  const copies = useMemo(
    () =>
      new Map<string, Copy>(
        duplicates.map((same) => [same.pictures[0].hash, same.conflict ? 'conflict' : 'duplicate']),
      ),
    [duplicates],
  );
  const filter = filters.find(({ key }) => key === chosen) ?? filters[0];
  const shown = useMemo(() => filter.sections.flatMap((section) => section.pictures), [filter]);
  return (
    <>
      <DuplicatesNotice duplicates={duplicates} shown={filter.key === 'duplicates'} />
      <div className="grid grid-cols-1 gap-x-4 gap-y-2 md:grid-cols-[13rem_minmax(0,1fr)]">
        <div className="flex min-w-0 flex-col gap-2">
          <ScaleButton />
          <FilterList filters={filters} shown={filter} />
        </div>
        <div className="flex min-w-0 flex-col gap-2">
          <SelectionBar pictures={shown} />
          {filter.count > 0 ? (
            <Grid key={filter.key} filter={filter} copies={copies} />
          ) : (
            <p className="grid h-104 place-items-center rounded-xl border border-dashed border-edge/70 p-6 text-center text-sm text-muted">
              {filter.key === 'unlabelled' && pictures.length > 0
                ? 'Every picture has a label.'
                : 'No pictures here yet. Add files, or record some with the camera.'}
            </p>
          )}
          <p id="gallery-keys" className="text-xs text-muted pointer-coarse:hidden">
            Click or use the arrows to select, with Shift or Ctrl for more. Press a level’s number key, or drag onto a
            level, to label. Enter looks closer, and Delete removes.
          </p>
        </div>
      </div>
    </>
  );
}
