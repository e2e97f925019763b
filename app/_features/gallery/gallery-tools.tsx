'use client';
import { useState, type ReactElement } from 'react';
import { openScaleEditor } from '@/app/_state/dialogs';
import { useImport } from '@/app/_state/imports';
import { Button } from '@/lib/ui/button';
import { Camera, ListChecks, ListFilter, Ruler, Search } from '@/lib/ui/icons';
import { Popover } from '@/lib/ui/popover';
import { BurstDialog } from './burst-dialog';
import { countFilters, QueryFields } from './query-fields';
import { RateButton } from './rate-button';
import { changeQuery } from './selection';
import type { Shown } from './use-shown';

export function GalleryTools({
  shown: { query, filter },
  findable,
}: {
  shown: Shown;
  findable: boolean;
}): ReactElement {
  const [filming, setFilming] = useState(false);
  const summarised = useImport(({ summary, dismissed }) => summary !== undefined && dismissed === summary);
  const active = countFilters(query);
  return (
    <div className="@container flex items-center gap-1">
      {findable && (
        <>
          <label className="relative min-w-0 flex-1 md:max-w-64">
            <Search className="pointer-events-none absolute top-2 left-2.5 size-4 text-muted" />
            <input
              type="search"
              aria-label="Search names and subjects"
              placeholder="Name or subject"
              className="control h-8! pl-8!"
              value={query.text ?? ''}
              onChange={(event) => changeQuery({ text: event.target.value })}
            />
          </label>
          <Popover
            label="Filter and sort"
            trigger={
              <Button size="small" variant="quiet" icon={ListFilter} className="px-2!">
                <span>
                  Filter<span className="@max-xl:sr-only"> and sort</span>
                </span>
                {active > 0 && <span className="rounded-full bg-accent px-1.5 text-xs text-on-accent">{active}</span>}
              </Button>
            }
          >
            <QueryFields query={query} />
          </Popover>
        </>
      )}
      <div className="ml-auto flex gap-1">
        <RateButton />
        {summarised && (
          <Button
            size="small"
            variant="quiet"
            icon={ListChecks}
            className="px-2!"
            onPress={() => useImport.setState({ dismissed: undefined })}
          >
            <span className="@max-4xl:sr-only">Last import</span>
          </Button>
        )}
        <Button size="small" variant="quiet" icon={Camera} className="px-2!" onPress={() => setFilming(true)}>
          <span className="@max-4xl:sr-only">Record bursts</span>
        </Button>
        <Button size="small" variant="quiet" icon={Ruler} className="px-2!" onPress={openScaleEditor}>
          <span className="@max-xl:sr-only">Edit the scale</span>
        </Button>
      </div>
      {filming && (
        <BurstDialog levelId={filter.level === undefined ? undefined : filter.key} onClose={() => setFilming(false)} />
      )}
    </div>
  );
}
