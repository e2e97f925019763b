import type { ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { grouped } from '@/lib/ordinal/wording';
import type { Job } from './use-job';

interface JobStatusProps {
  job: Omit<Job<unknown>, 'start'>;
  label: string;
  stopLabel: string;
}

export function JobStatus({ job: { progress, failure, stop }, label, stopLabel }: JobStatusProps): ReactElement | null {
  if (failure) return <Notice tone="error">{failure}</Notice>;
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <div className="flex flex-wrap items-end gap-3">
      <ProgressBar
        className="flex-1 basis-48"
        label={label}
        value={total > 0 ? done / total : undefined}
        detail={total > 0 ? `${grouped(done)} of ${grouped(total)}` : ''}
      />
      <Button size="small" onPress={stop}>
        {stopLabel}
      </Button>
    </div>
  );
}
