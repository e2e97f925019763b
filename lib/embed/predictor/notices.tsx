import type { ReactElement, ReactNode } from 'react';
import { RotateCw } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { Notice } from '../../ui/notice';
import type { LoadedModel } from '../hooks/use-model';
import type { PictureResult } from './picture-result';

function TryAgain({ onClick }: { onClick: () => void }): ReactElement {
  return (
    <PlainButton size="small" icon={RotateCw} onClick={onClick}>
      Try again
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

interface NoAnswerProps {
  result: Exclude<PictureResult, { kind: 'predicted' }>;
  /** The file's name. Without one, the result is the camera's. */
  name?: string;
  /** The result is that of one frame of the file. */
  isVideo: boolean;
  onRetry: () => void;
}

/** Why there is no answer, and what to do. */
export function NoAnswer({ result, name, isVideo, onRetry }: NoAnswerProps): ReactElement {
  if (isVideo && (result.kind === 'no-face' || result.kind === 'no-object'))
    return <Notice>No {result.kind === 'no-face' ? 'face' : 'object'} is in view at this moment of the video.</Notice>;
  switch (result.kind) {
    case 'no-face':
      return (
        <Notice tone="warning" title={name ? `No face was found in ${name}` : 'No face in view'}>
          {name ? 'A face must be sharp, lit and uncovered.' : 'Look at the camera, with light on your face.'}
        </Notice>
      );
    case 'no-object':
      return (
        <Notice tone="warning" title={name ? `No object was found in ${name}` : 'No object in view'}>
          The model finds objects like those that it learned from, at about that size.
        </Notice>
      );
    case 'too-small':
      return (
        <Notice tone="warning" title={name ? `The face in ${name} is too small` : 'The face is too small'}>
          {name ? 'It must be closer, or have more pixels.' : 'Come closer to the camera.'}
        </Notice>
      );
    case 'refused':
      return (
        <Notice tone="error" title={`${name} could not be read`}>
          {result.message}
        </Notice>
      );
    case 'failed':
      return (
        <Notice tone="error" title="Rung could not work out an answer" action={<TryAgain onClick={onRetry} />}>
          {result.message}
        </Notice>
      );
  }
}
