import type { ReactElement, ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { RotateCw } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import type { LoadedModel } from './use-loaded-model';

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
          <Button size="small" icon={RotateCw} onPress={retry}>
            Try again
          </Button>
          {action}
        </>
      }
    >
      {error}
    </Notice>
  );
}
