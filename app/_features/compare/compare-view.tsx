'use client';
import type { ReactElement } from 'react';
import { downloadTable } from '@/app/_components/download-csv';
import { EmbeddingStatus } from '@/app/_components/embedding-status';
import { EmptyView } from '@/app/_components/empty-view';
import { ImportStatus } from '@/app/_components/import-status';
import { RaterButton } from '@/app/_components/rater-button';
import { StatusBar } from '@/app/_components/status-bar';
import { ViewHeader } from '@/app/_components/view-header';
import { addComparisonTable } from '@/app/_state/comparison-table';
import { isOwnStep, useRater } from '@/app/_state/rater';
import { useItems } from '@/app/_state/studio';
import { takeFiles } from '@/app/_state/take-files';
import { showView } from '@/app/_state/view';
import { counted } from '@/lib/ordinal/wording';
import { comparisonTable, type UndoStep } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { Columns2, Download, Sheet, Upload } from '@/lib/ui/icons';
import { Popover } from '@/lib/ui/popover';
import { Comparing } from './comparing';
import { Cutting } from './cutting';
import { passPair, returnToPair, usePairs } from './pairs';
import { useRanking, type Ranked } from './use-ranking';

const PARTS = [
  { id: 'pairs', title: 'Pairs' },
  { id: 'order', title: 'Order and cuts' },
];

function TableButton({ count }: { count: number }): ReactElement {
  const trigger = (
    <Button size="small" variant="quiet" icon={Sheet} className="px-2!">
      <span className="max-sm:sr-only">CSV</span>
    </Button>
  );
  return (
    <Popover label="Comparisons as a table" trigger={trigger}>
      <p className="text-sm text-muted">
        The columns are left, right, higher and rater. Higher names one of the two pictures, or is empty for a tie.
      </p>
      <div className="mt-3 flex flex-wrap gap-2">
        <FileInput label="Add comparisons" icon={Upload} onFiles={([file]) => addComparisonTable(file)} />
        <Button icon={Download} isDisabled={count === 0} onPress={() => downloadTable(comparisonTable, 'comparisons')}>
          Download comparisons
        </Button>
      </div>
    </Popover>
  );
}

function NoOrder({ ranked: { comparisons, failure, stale } }: { ranked: Ranked }): ReactElement {
  const isComing = comparisons.length > 0 && stale;
  const text = isComing
    ? 'Pictures that look alike are ranked alike, so all get a place, even those that you never saw.'
    : 'Compare some pairs first, and not all as the same. A hundred give a useful order.';
  return (
    <EmptyView icon={Columns2} title={isComing ? 'The order is coming' : 'No order yet'} text={failure ?? text}>
      {isComing ? (
        <EmbeddingStatus />
      ) : (
        <Button variant="primary" onPress={() => showView('compare', 'pairs')}>
          Compare pairs
        </Button>
      )}
    </EmptyView>
  );
}

function followHistory({ change, about = [] }: UndoStep, undone: boolean): void {
  const [left, right] = about;
  if (!change.project?.comparisons || about.length !== 2) return;
  if (undone) returnToPair([left, right]);
  else if (usePairs.getState().ahead[0]?.join() === about.join()) passPair(false);
}

export function CompareView({ tab }: { tab?: string }): ReactElement {
  const hasPair = useItems().length > 1;
  const ranked = useRanking();
  const rater = useRater();
  const { comparisons, order, stale } = ranked;
  const shown = tab === 'order' ? tab : 'pairs';
  return (
    <section aria-labelledby="compare" className="flex min-h-0 flex-1 flex-col">
      <ViewHeader view="compare" title="Compare" parts={PARTS} shown={shown}>
        <RaterButton />
        <TableButton count={comparisons.length} />
      </ViewHeader>
      <div className="relative flex max-h-1/3 shrink-0 flex-col overflow-y-auto px-2 *:mt-2 md:px-3">
        <ImportStatus view="compare" />
      </div>
      {!hasPair ? (
        <EmptyView
          icon={Columns2}
          title="Nothing to compare yet"
          text="Add pictures, and say which of two is higher. That puts them all in order."
        >
          <FileInput label="Choose pictures" variant="primary" multiple onFiles={takeFiles} />
        </EmptyView>
      ) : shown === 'pairs' ? (
        <Comparing ranked={ranked} />
      ) : order ? (
        <Cutting order={order} stale={stale} />
      ) : (
        <NoOrder ranked={ranked} />
      )}
      <StatusBar key={rater} onStep={followHistory} reaches={isOwnStep}>
        <p data-testid="compared" className="text-muted tabular-nums">
          {counted(comparisons.length, 'pair')}
        </p>
      </StatusBar>
    </section>
  );
}
