import type { ReactElement, ReactNode } from 'react';
import { RotateCw } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { Notice } from '../../ui/notice';
import type { LoadedModel } from '../hooks/use-model';
import type { PictureResult } from './picture-result';
import { useSay } from '../words';

function TryAgain({ onClick }: { onClick: () => void }): ReactElement {
  const say = useSay();
  return (
    <PlainButton size="small" icon={RotateCw} onClick={onClick}>
      {say('tryAgain')}
    </PlainButton>
  );
}

interface ModelPendingProps extends Pick<LoadedModel, 'error' | 'retry'> {
  /** The model, as it reads within a sentence: "the age model". */
  name: string;
  /** An alternative to trying again. */
  action?: ReactNode;
}

export function ModelPending({ name, error, retry, action }: ModelPendingProps): ReactElement {
  const say = useSay();
  if (error === undefined) return <ProgressBar label={say('loading', { name })} className="wrap-anywhere" />;
  return (
    <Notice
      tone="error"
      title={say('notLoaded', { name })}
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

interface NoAnswerProps {
  result: Exclude<PictureResult, { kind: 'predicted' }>;
  /** The file's name. Without one, the result is the camera's. */
  name?: string;
  /** The result is that of one frame of the file. */
  isVideo: boolean;
  onRetry: () => void;
}

/** Why there is no answer, and what to do. */
export function NoAnswer({ result, name = '', isVideo, onRetry }: NoAnswerProps): ReactElement {
  const say = useSay();
  const where = name ? 'In' : 'InView';
  if (isVideo && (result.kind === 'no-face' || result.kind === 'no-object'))
    return <Notice>{say(result.kind === 'no-face' ? 'noFaceNow' : 'noObjectNow')}</Notice>;
  switch (result.kind) {
    case 'no-face':
      return (
        <Notice tone="warning" title={say(`noFace${where}`, { name })}>
          {say(`noFace${where}Help`)}
        </Notice>
      );
    case 'no-object':
      return (
        <Notice tone="warning" title={say(`noObject${where}`, { name })}>
          {say('noObjectHelp')}
        </Notice>
      );
    case 'too-small':
      return (
        <Notice tone="warning" title={say(`tooSmall${where}`, { name })}>
          {say(`tooSmall${where}Help`)}
        </Notice>
      );
    case 'refused':
      return (
        <Notice tone="error" title={say('unreadableFile', { name })}>
          {result.message}
        </Notice>
      );
    case 'failed':
      return (
        <Notice tone="error" title={say('failed')} action={<TryAgain onClick={onRetry} />}>
          {result.message}
        </Notice>
      );
  }
}
