'use client';
import { useMemo, type ReactElement } from 'react';
import { useContents, useResults } from '@/app/_state/studio';
import { agreementFigures, raterTable } from '@/lib/ordinal/wording';
import { agreementOf, raterName, ratingTable } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Sheet, UsersRound } from '@/lib/ui/icons';
import { Table } from '@/lib/ui/table';
import { usePaged } from '@/lib/ui/use-paged';
import { Disputed } from './disputed';
import { downloadTable } from './download-csv';
import { EmptyView } from './empty-view';
import { FigureCards } from './figures';

/** How well the raters agree with each other, and the model with them. */
export function Raters(): ReactElement {
  const contents = useContents();
  const results = useResults();
  const agreement = useMemo(() => agreementOf(contents, results), [contents, results]);
  const { shown, more } = usePaged(agreement.raters, 10);
  const { columns, rows } = raterTable(
    agreement,
    shown.map((each) => ({ ...each, rater: raterName(each.rater) })),
  );
  const save = (
    <Button size="small" icon={Sheet} onPress={() => downloadTable(ratingTable, 'ratings')}>
      Download the ratings
    </Button>
  );
  if (agreement.count === 0) {
    return (
      <EmptyView
        icon={UsersRound}
        title="No picture has two ratings yet"
        text="Let a second person give their name and rate some of the same pictures. Or add a table of their ratings, from their own project or with a column or a row for each rater."
      >
        {shown.length > 0 && save}
      </EmptyView>
    );
  }
  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="heading">How well do the raters agree?</h3>
        {save}
      </div>
      <FigureCards figures={agreementFigures(agreement)} />
      <p className="text-xs text-muted">
        1 is full agreement, and 0 is chance. Brackets hold the 95% confidence. κ has quadratic weights, and α is for
        ordered levels. The model answers with weights that never saw the picture. It learns the raters’ median, so it
        can agree with them better than they do with each other.
      </p>
      <Table
        label="Raters"
        columns={columns}
        rows={rows.map(([name, ...cells]) => [
          <span key="name" className="wrap-anywhere">
            {name}
          </span>,
          ...cells,
        ])}
      />
      {more}
      <Disputed agreement={agreement} />
    </div>
  );
}
