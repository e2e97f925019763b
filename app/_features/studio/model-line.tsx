'use client';
import type { ReactElement } from 'react';
import { nameOf, retryStoring, useModel, type ModelInUse } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import { summarize } from '@/lib/ordinal';

/** Which model answers, and how good it is. */
export function ModelLine({ current }: { current: ModelInUse }): ReactElement {
  const { report, scale } = current.model;
  return (
    <p data-testid="model-line" className="min-w-0 flex-1 basis-56 text-sm wrap-anywhere text-muted">
      Using <b className="font-semibold text-ink">{nameOf(current.origin)}</b>. {summarize(report, scale)}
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
      It lasts only as long as this tab. Download the model, or free up storage under Projects and try again.
    </Notice>
  );
}
