import type { ReactElement, ReactNode } from 'react';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import type { LoadedModel } from '../hooks/use-model';
import { TryAgain } from './try-again';

interface ModelPendingProps extends Pick<LoadedModel, 'error' | 'retry'> {
  /** The model, as it reads within a sentence: "the age model". */
  name: string;
  /** An alternative to trying again. */
  action?: ReactNode;
}

export function ModelPending({ name, error, retry, action }: ModelPendingProps): ReactElement {
  if (error === undefined) return <ProgressBar label={`Loading ${name}`} className="wrap-anywhere" />;
  return (
    <Notice
      tone="error"
      title={`Could not load ${name}`}
      action={
        <>
          <TryAgain onClick={retry} />
          {action}
        </>
      }
    >
      {error.message}
    </Notice>
  );
}
