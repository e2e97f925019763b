'use client';
import type { ReactElement } from 'react';
import { ImportStatus } from '@/app/_components/import-status';
import { StatusBar } from '@/app/_components/status-bar';
import { TileSize } from '@/app/_components/tile-size';
import { openScaleEditor } from '@/app/_state/dialogs';
import { useImporting, useSummaryOnce } from '@/app/_state/imports';
import { useItems, useLevels } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { grouped } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { useHeight } from '@/lib/ui/use-size';
import { DuplicatesNotice } from './duplicates-notice';
import { FilterList } from './filter-list';
import { GalleryTools } from './gallery-tools';
import { Grid } from './grid';
import { OrderNotice } from './order-notice';
import { countFilters } from './query-fields';
import { clearFilters, restoreSelection, setSelection } from './selection';
import { SelectionBar } from './selection-bar';
import { useShown, type Shown } from './use-shown';
import { Welcome } from './welcome';

function NoLevelsNotice(): ReactElement | null {
  const lacking = useLevels().length === 0;
  const importing = useImporting();
  if (!lacking || importing) return null;
  const actions = (
    <>
      <Button size="small" variant="primary" onPress={() => showView('rate')}>
        Rate them
      </Button>
      <Button size="small" onPress={() => showView('compare')}>
        Compare them
      </Button>
      <Button size="small" onPress={() => showView('boxes')}>
        Draw boxes
      </Button>
      <Button size="small" onPress={openScaleEditor}>
        Name the levels
      </Button>
    </>
  );
  return (
    <Notice title="These pictures need a scale" action={actions}>
      Rate a few on a scale of your choice, or say which of two is higher. The model does the rest.
    </Notice>
  );
}

function NothingShown({ shown: { query, filter }, total }: { shown: Shown; total: number }): ReactElement {
  const narrowed = total > 0 && (countFilters(query) > 0 || Boolean(query.text));
  return (
    <div className="absolute inset-0 flex flex-col items-center justify-center gap-3 p-6 text-center text-sm text-muted">
      {narrowed
        ? 'No picture fits these filters.'
        : filter.key === 'unlabelled' && total > 0
          ? 'Every picture has a label.'
          : 'No pictures here yet. Add files, or record some with the camera.'}
      {narrowed && <Button onPress={clearFilters}>Clear the filters</Button>}
    </div>
  );
}

export function PicturesView(): ReactElement {
  const total = useItems().length;
  const empty = useLevels().length === 0 && total === 0;
  const shown = useShown();
  const { order, filter, duplicates } = shown;
  const [bar, covered] = useHeight(64);
  useSummaryOnce();
  return (
    <section aria-labelledby="pictures" className="flex min-h-0 flex-1 flex-col">
      <h2 id="pictures" className="sr-only">
        Pictures
      </h2>
      <div className="flex shrink-0 flex-col gap-2 border-b border-line px-2 py-2 md:px-3">
        <GalleryTools shown={shown} findable={total > 0} />
        {!empty && <FilterList shown={shown} />}
      </div>
      <div className="relative flex max-h-2/5 shrink-0 flex-col overflow-y-auto px-2 *:mt-2 *:shrink-0 md:px-3">
        <OrderNotice />
        {total > 0 && <NoLevelsNotice />}
        <ImportStatus />
        <DuplicatesNotice duplicates={duplicates} shown={filter.key === 'duplicates'} />
      </div>
      <div className="relative min-h-0 flex-1">
        {empty ? (
          <Welcome />
        ) : order.length > 0 ? (
          <Grid shown={shown} covered={covered} />
        ) : (
          <NothingShown shown={shown} total={total} />
        )}
        <SelectionBar ref={bar} order={order} />
      </div>
      <StatusBar onStep={({ about }, undone) => (about && undone ? restoreSelection(about) : setSelection([]))}>
        {order.length < total && (
          <Button size="small" variant="quiet" className="font-medium! max-md:hidden" onPress={clearFilters}>
            <span className="font-normal text-muted tabular-nums">
              {grouped(order.length)} of {grouped(total)} ·
            </span>
            Show all
          </Button>
        )}
        {order.length > 0 && (
          <Button size="small" variant="quiet" className="font-medium!" onPress={() => setSelection(order)}>
            Select all
          </Button>
        )}
        {!empty && <TileSize />}
      </StatusBar>
    </section>
  );
}
