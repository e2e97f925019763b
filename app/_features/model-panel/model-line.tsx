'use client';
import { useMemo, type ReactElement } from 'react';
import { attempt, models, useContents, useModel, useResults } from '@/app/_state/studio';
import { summarize } from '@/lib/ordinal';
import { changesText, nameOf, type ModelInUse } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Check, TriangleAlert } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';

/** Which model answers, and how good it is. */
export function ModelLine({ current }: { current: ModelInUse }): ReactElement {
  const { report, scale } = current.model;
  return (
    <p data-testid="model-line" className="text-sm wrap-anywhere text-muted">
      Using <b className="font-semibold text-ink">{nameOf(current.origin)}</b>. {summarize(report, scale)}
    </p>
  );
}

export function ChangedLabels(): ReactElement {
  const results = useResults();
  const contents = useContents();
  const changes = useMemo(() => results && changesText(results, contents), [results, contents]);
  const Icon = changes ? TriangleAlert : Check;
  return (
    <p className={classes('-mt-1 flex gap-1.5 text-sm', changes ? 'font-medium text-warning' : 'text-muted')}>
      <Icon className="mt-0.5 size-4 shrink-0" />
      {changes ?? 'No label has changed since this run'}.
    </p>
  );
}

export function UnstoredNotice(): ReactElement | null {
  const unstored = useModel((state) => state.unstored);
  if (!unstored) return null;
  const retry = (
    <Button size="small" onPress={() => void attempt(() => models.retryStoring())}>
      Try to save it again
    </Button>
  );
  return (
    <Notice tone="warning" title={`Run ${unstored.run.number} is not saved`} action={retry}>
      It lasts only as long as this tab. Back up the project, which then holds it, or free up storage under Projects.
    </Notice>
  );
}
