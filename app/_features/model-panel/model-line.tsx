'use client';
import { useMemo, type ReactElement } from 'react';
import { nameOf, retryStoring, useModel, type ModelInUse } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { usePictures } from '@/app/_state/project';
import { Button } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Check, TriangleAlert } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { summarize } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import { changesSince } from '@/lib/studio';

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
  const results = useModel((state) => state.results);
  const pictures = usePictures();
  const changes = useMemo(() => (results ? changesSince(results, pictures) : 0), [results, pictures]);
  const Icon = changes > 0 ? TriangleAlert : Check;
  return (
    <p className={classes('-mt-1 flex gap-1.5 text-sm', changes > 0 ? 'font-medium text-warning' : 'text-muted')}>
      <Icon className="mt-0.5 size-4 shrink-0" />
      {changes > 0 ? counted(changes, 'label has', 'labels have') : 'No label has'} changed since this run.
    </p>
  );
}

export function UnstoredNotice(): ReactElement | null {
  const unstored = useModel((state) => state.unstored);
  if (!unstored) return null;
  const retry = (
    <Button size="small" onPress={() => void attempt(retryStoring)}>
      Try to save it again
    </Button>
  );
  return (
    <Notice tone="warning" title={`Run ${unstored.run.number} is not saved`} action={retry}>
      It lasts only as long as this tab. Back up the project, which then holds it, or free up storage under Projects.
    </Notice>
  );
}
