'use client';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { Raters } from '@/app/_components/raters';
import { useItems } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { changeTable, counted, grouped, hasAnswerPlot } from '@/lib/ordinal/wording';
import { sourceOf, joinScores, ratersOf, type About, type Results } from '@/lib/studio';
import { Tabs } from '@/lib/ui/tabs';
import { AnswerPlot } from './answer-plot';
import { Changes } from './changes';
import { Confusion } from './confusion';
import { Details } from './details';
import { FoundBoxes } from './found-boxes';
import { Groups } from './groups';
import { Ladder } from './ladder';
import { Mistakes } from './mistakes';
import { RuleEditor } from './rule-editor';
import { Runs } from './runs';
import { TestSet } from './test-set';

export function RunTabs({ results, tab }: { results: Results; tab?: string }): ReactElement {
  const pictures = useItems();
  const { validation, others } = useMemo(() => joinScores(results, pictures), [results, pictures]);
  const hasRaters = useMemo(() => ratersOf(pictures).length > 0, [pictures]);
  const { id, scale, report } = results.run;
  const drafting = useState<About['rule']>();
  const shared = { scored: validation, scale };
  const changes = changeTable(report, scale);
  const example = validation.length > 0 ? sourceOf(validation[validation.length >> 1].item) : undefined;
  const removed = report.figures.count - validation.length;
  const withCount = (view: ReactNode): ReactElement => (
    <div className="flex flex-col gap-3">
      {view}
      <p className="text-xs text-muted">
        From the {counted(report.figures.count, 'picture')} behind the figures
        {report.method === 'optimistic' && ', which are optimistic'}.
        {removed > 0 && ` ${grouped(removed)} of them cannot be shown, as you have removed them since.`}
      </p>
    </div>
  );
  return (
    <Tabs
      label="Results"
      chosen={tab}
      onChoose={(next) => showView('results', next)}
      tabs={[
        { id: 'ladder', title: 'Ladder', content: withCount(<Ladder {...shared} />) },
        { id: 'errors', title: 'Worst errors', content: withCount(<Mistakes key={id} others={others} {...shared} />) },
        {
          id: 'confusion',
          title: 'Confusion',
          content: withCount(<Confusion key={id} confusion={report.figures.confusion} {...shared} />),
        },
        ...(hasAnswerPlot(scale)
          ? [{ id: 'plot', title: 'Plot', content: withCount(<AnswerPlot {...shared} />) }]
          : []),
        { id: 'groups', title: 'Groups', content: withCount(<Groups {...shared} />) },
        {
          id: 'rule',
          title: 'Rule',
          content: <RuleEditor run={results.run} scored={validation} drafting={drafting} />,
        },
        ...(report.finding
          ? [{ id: 'finding', title: 'Finding', content: <FoundBoxes scores={results.scores} /> }]
          : []),
        ...(changes
          ? [{ id: 'light', title: 'Other light', content: <Changes table={changes} example={example} /> }]
          : []),
        ...(hasRaters ? [{ id: 'raters', title: 'Raters', content: <Raters /> }] : []),
        { id: 'test', title: 'Test set', content: <TestSet results={results} /> },
        { id: 'runs', title: 'Runs', content: <Runs /> },
        { id: 'details', title: 'Details', content: <Details {...results} /> },
      ]}
    />
  );
}
