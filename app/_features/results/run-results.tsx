'use client';
import { memo, useMemo, type ReactElement, type ReactNode } from 'react';
import { useModel } from '@/app/_state/model';
import { usePictures } from '@/app/_state/project';
import { Tabs } from '@/app/_ui/tabs';
import { counted, grouped } from '@/lib/ordinal/wording';
import { joinScores } from '@/lib/studio';
import { Confusion } from './confusion';
import { Ladder } from './ladder';
import { Mistakes } from './mistakes';
import { Runs } from './runs';
import { ScaleNotice } from './scale-notice';
import { Summary } from './summary';
import { TestSet } from './test-set';

/** What the run in use found. */
export const RunResults = memo(function RunResults(): ReactElement | null {
  const results = useModel((state) => state.results);
  const pictures = usePictures();
  const joined = useMemo(() => results && joinScores(results, pictures), [results, pictures]);
  if (!results || !joined) return null;
  const { id, number, scale, report } = results.run;
  const shared = { scored: joined.judged, scale };
  const removed = report.figures.count - joined.judged.length;
  const ofJudged = (view: ReactNode): ReactElement => (
    <div className="flex flex-col gap-3">
      <p className="text-sm font-semibold">
        The {counted(report.figures.count, 'picture')} behind the figures
        {report.method === 'optimistic' && ', which are optimistic'}.
        {removed > 0 && ` ${grouped(removed)} of them cannot be shown, as you have removed them since.`}
      </p>
      {view}
    </div>
  );
  return (
    <section aria-labelledby="understand" className="flex flex-col gap-2 border-t border-line pt-5">
      <h3 id="understand" aria-live="polite" className="font-display text-lg font-semibold">
        How good is run {number}?
      </h3>
      <ScaleNotice />
      <Tabs
        label="Results"
        tabs={[
          { title: 'Figures', content: <Summary {...results} /> },
          { title: 'Ladder', content: ofJudged(<Ladder {...shared} />) },
          { title: 'Worst errors', content: ofJudged(<Mistakes key={id} others={joined.others} {...shared} />) },
          {
            title: 'Confusion',
            content: ofJudged(<Confusion key={id} confusion={report.figures.confusion} {...shared} />),
          },
          { title: 'Test set', content: <TestSet results={results} /> },
          { title: 'Runs', content: <Runs /> },
        ]}
      />
    </section>
  );
});
