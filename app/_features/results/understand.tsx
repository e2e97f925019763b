'use client';
import { memo, useMemo, type ReactElement } from 'react';
import { useModel } from '@/app/_state/model';
import { usePictures } from '@/app/_state/project';
import { Tabs } from '@/app/_ui/tabs';
import { Confusion } from './confusion';
import { Ladder } from './ladder';
import { Mistakes } from './mistakes';
import { Runs } from './runs';
import { joinScores } from './scored';
import { Summary } from './summary';
import { TestSet } from './test-set';

/** What the run in use found. */
export const Understand = memo(function Understand(): ReactElement | null {
  const results = useModel((state) => state.results);
  const pictures = usePictures();
  const scored = useMemo(() => (results ? joinScores(results, pictures) : []), [results, pictures]);
  if (!results) return null;
  const { id, number, scale, report } = results.run;
  const shared = { scored, levels: scale.levels };
  return (
    <section aria-labelledby="understand" className="flex flex-col gap-2 border-t border-line pt-5">
      <h3 id="understand" aria-live="polite" className="font-display text-lg font-semibold">
        How good is run {number}?
      </h3>
      <Tabs
        label="Results"
        tabs={[
          { title: 'Figures', content: <Summary {...results} /> },
          { title: 'Ladder', content: <Ladder {...shared} /> },
          { title: 'Worst errors', content: <Mistakes key={id} {...shared} /> },
          { title: 'Confusion', content: <Confusion key={id} confusion={report.figures.confusion} {...shared} /> },
          { title: 'Test set', content: <TestSet results={results} scored={scored} /> },
          { title: 'Runs', content: <Runs /> },
        ]}
      />
    </section>
  );
});
