import type { ReactElement } from 'react';
import { ChevronLeft, ChevronRight } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import type { PredictorInput } from './use-input';

/** The name of the file on the stage, and the way through a batch. */
export function FileCaption({ input: { file, files, index, show } }: { input: PredictorInput }): ReactElement {
  const step = (by: number): void => show((index + by + files.length) % files.length);
  return (
    <div className="-mb-1.5 flex items-center gap-1 text-xs text-muted">
      <p className="min-w-0 flex-1 wrap-anywhere">{file?.name}</p>
      {files.length > 1 && (
        <>
          <PlainButton size="small" variant="quiet" icon={ChevronLeft} title="Previous file" onClick={() => step(-1)} />
          <p className="font-semibold text-ink tabular-nums">
            {index + 1} of {files.length}
          </p>
          <PlainButton size="small" variant="quiet" icon={ChevronRight} title="Next file" onClick={() => step(1)} />
        </>
      )}
    </div>
  );
}
