import type { ReactElement } from 'react';
import { Notice } from '@/app/_ui/notice';
import type { PictureResult } from './picture-result';

interface NoAnswerProps {
  result: Exclude<PictureResult, { kind: 'predicted' }>;
  /** The picture's name. Without one, the result is the camera's. */
  name?: string;
}

/** Why there is no answer, and what to do. */
export function NoAnswer({ result, name }: NoAnswerProps): ReactElement {
  switch (result.kind) {
    case 'no-face':
      return (
        <Notice tone="warning" title={name ? `No face was found in ${name}` : 'No face in view'}>
          {name
            ? 'Try a picture where a face is upright, lit and uncovered.'
            : 'Look at the camera, with light on your face.'}
        </Notice>
      );
    case 'too-small':
      return (
        <Notice tone="warning" title={name ? `The face in ${name} is too small` : 'The face is too small'}>
          {name ? 'Try a closer or larger picture.' : 'Come closer to the camera.'}
        </Notice>
      );
    case 'failed':
      return (
        <Notice tone="error" title={name ? `${name} could not be read` : 'The camera’s view could not be read'}>
          {result.message} {!name && 'Stop the camera and start it again.'}
        </Notice>
      );
  }
}
