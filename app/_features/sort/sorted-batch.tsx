'use client';
import { useEffect, useEffectEvent, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { ProblemList } from '@/app/_components/problem-list';
import { useImporting } from '@/app/_state/imports';
import { attempt, useModel, useSession } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { counted, directionOf, grouped, UnusualCount } from '@/lib/ordinal/wording';
import { comparedSinceCut, inOrder, loadFormats } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { download, fileName } from '@/lib/ui/download';
import { ChartBar, PackageOpen, Sheet } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { Select } from '@/lib/ui/select';
import { isUncleared, type SortedPicture } from './answer-line';
import { olderModelName, type Batch } from './batch';
import { DeliverDialog } from './deliver-dialog';
import { addCorrections } from './folder-corrections';
import { SortedGallery } from './sorted-gallery';
import { SummaryDialog } from './summary-dialog';
import { useCorrected } from './use-corrected';

const BY_NAME = new Intl.Collator(undefined, { numeric: true });
const ORDERS = ['Highest first', 'Lowest first', 'File name'] as const;
const FILTERS = {
  All: () => true,
  Unsure: ({ doubt }: SortedPicture) => doubt === 'unsure',
  Unfamiliar: ({ doubt }: SortedPicture) => doubt === 'unfamiliar',
  'Not cleared by the rule': isUncleared,
  'Not labelled by you': ({ given }: SortedPicture) => given?.by !== 'person',
};

interface SortedBatchProps {
  batch: Batch;
  /** What the downloads are named after. */
  title: string;
  /** Grades the same pictures with the model in use. */
  again?: () => void;
  /** The ways to grade others. */
  children: ReactNode;
}

/** One grading's pictures, with the tools to look through them and to deliver them. */
export function SortedBatch({ batch, title, again, children }: SortedBatchProps): ReactElement {
  const { scale, problems, left } = batch;
  const { pictures, correct, ungraded } = useCorrected(batch);
  const canCatchUp = !useImporting() && ungraded > 0 && again !== undefined;
  // Only the new pictures go through the model.
  const catchUp = useEffectEvent(() => again?.());
  useEffect(() => void (canCatchUp && catchUp()), [canCatchUp]);
  const older = olderModelName(
    batch,
    useModel((state) => state.current),
  );
  const uncut = useSession((state) => (batch.run ? comparedSinceCut(state) : 0));
  const [order, setOrder] = useState<(typeof ORDERS)[number]>('Highest first');
  const [filter, setFilter] = useState<keyof typeof FILTERS>('All');
  const [dialog, setDialog] = useState<'deliver' | 'summary'>();
  const grouping = useState(0);
  const direction = directionOf(scale) * (order === 'Lowest first' ? -1 : 1);
  const sorted = useMemo(() => {
    const byAnswer = inOrder(pictures, direction);
    return order === 'File name' ? byAnswer.sort((a, b) => BY_NAME.compare(a.name, b.name)) : byAnswer;
  }, [pictures, direction, order]);
  const shown = useMemo(() => sorted.filter(FILTERS[filter]), [sorted, filter]);
  const warning = useMemo(
    () => new UnusualCount(batch.pictures.map(({ prediction }) => prediction)).warning(),
    [batch],
  );
  const unsaved = sorted.filter((picture) => picture.unsaved);

  async function saveCsv(): Promise<void> {
    const unreached = left.map((file) => ({ file, message: 'Not graded: the grading was stopped.' }));
    const csv = (await loadFormats()).gradesCsv(scale, sorted, [...problems, ...unreached]);
    download(csv, fileName(title, left.length > 0 ? '-grades-partial.csv' : '-grades.csv'));
  }
  function addToProject(): void {
    addCorrections(scale, unsaved);
    showView('pictures');
  }
  const regrade = again && (
    <Button size="small" onPress={again}>
      Grade them again
    </Button>
  );
  const recut = (
    <Button size="small" onPress={() => showView('compare', 'order')}>
      Cut again
    </Button>
  );

  return (
    <>
      <div className="@container flex shrink-0 flex-wrap items-center gap-1.5 border-b border-line p-2 md:px-3">
        <Select
          label="Sort by"
          hideLabel
          className="min-w-0 @max-xl:flex-1 @max-xl:basis-2/5"
          options={ORDERS.map((value) => ({ value, label: value }))}
          value={order}
          onChange={setOrder}
        />
        <Select
          label="Show"
          hideLabel
          className="mr-auto min-w-0 @xl:max-w-44 @max-xl:flex-1 @max-xl:basis-2/5"
          options={(Object.keys(FILTERS) as (typeof filter)[])
            .filter((value) => FILTERS[value] !== isUncleared || value === filter || pictures.at(0)?.prediction.rule)
            .map((value) => ({
              value,
              label: `${value} (${grouped(sorted.filter(FILTERS[value]).length)})`,
            }))}
          value={filter}
          onChange={setFilter}
        />
        {children}
        <Button
          variant="quiet"
          icon={Sheet}
          aria-label="Download CSV"
          isDisabled={ungraded > 0}
          className="px-2!"
          onPress={() => void attempt(saveCsv)}
        >
          CSV
        </Button>
        <Button
          variant="primary"
          icon={PackageOpen}
          className="@max-xl:ml-auto"
          isDisabled={sorted.length === 0 || ungraded > 0}
          onPress={() => setDialog('deliver')}
        >
          Deliver
        </Button>
      </div>
      <div className="relative flex max-h-1/3 shrink-0 flex-col gap-2 overflow-y-auto px-2 pt-2 *:shrink-0 empty:hidden md:px-3">
        {left.length > 0 && (
          <Notice tone="warning" title="The grading was stopped" action={regrade}>
            {counted(left.length, 'picture was', 'pictures were')} not reached. The CSV lists them with no grade.
          </Notice>
        )}
        {warning && <Notice tone="warning">{warning}</Notice>}
        {ungraded > 0 && <Notice>{counted(ungraded, 'new picture waits', 'new pictures wait')} to be graded.</Notice>}
        {older && <Notice action={regrade}>These grades are from {older}, which is no longer the model in use.</Notice>}
        {uncut > 0 && (
          <Notice action={recut}>The levels were cut before the last {counted(uncut, 'comparison')}.</Notice>
        )}
        <ProblemList problems={problems} />
      </div>
      <SortedGallery
        key={`${order} ${filter}`}
        batch={batch}
        shown={shown}
        byLevel={order !== 'File name'}
        correct={correct}
      >
        <Button
          size="small"
          icon={ChartBar}
          isDisabled={sorted.length === 0 || ungraded > 0}
          onPress={() => setDialog('summary')}
        >
          <span className="max-sm:sr-only">Summary</span>
        </Button>
        {unsaved.length > 0 ? (
          <Button size="small" onPress={addToProject}>
            Add {grouped(unsaved.length)} to the project
          </Button>
        ) : (
          <p className="text-muted tabular-nums">
            Graded {left.length > 0 && `${grouped(sorted.length)} of `}
            {counted(sorted.length + (left.length > 0 ? left.length + problems.length : 0), 'picture')}
          </p>
        )}
      </SortedGallery>
      {dialog === 'summary' && (
        <SummaryDialog
          grouping={grouping}
          batch={batch}
          pictures={pictures}
          title={title}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'deliver' && (
        <DeliverDialog batch={batch} pictures={pictures} title={title} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
