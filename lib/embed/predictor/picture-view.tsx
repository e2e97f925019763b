'use client';
import type { ReactElement, ReactNode } from 'react';
import { BlobImage } from '@/lib/ui/blob-image';
import { Stage, type StageSize } from '@/lib/ui/stage';
import type { PictureResult } from './picture-result';
import { useSay } from '../words';

/** What is on the stage. The size is the one that boxes are given in. */
export interface Shown {
  element: CanvasImageSource;
  size: StageSize;
}

interface PictureViewProps {
  picture: File;
  /** There is no model yet. */
  waiting: boolean;
  result?: PictureResult;
  /** What `onLoad` gave for this picture. */
  shown?: Shown;
  overlay: (size: StageSize) => ReactNode;
  onLoad: (shown: Shown) => void;
}

/** A picture is shown only once the library has accepted it, so the page never decodes one that is past a limit. */
export function PictureView({ picture, waiting, result, shown, overlay, onLoad }: PictureViewProps): ReactElement {
  const say = useSay();
  if (!result) return <Stage caption={say(waiting ? 'waitingForModel' : 'readingPicture')} />;
  if ('message' in result) return <Stage caption={say('pictureNotRead')} />;
  const { preview } = result;
  return (
    <Stage size={shown?.size}>
      <BlobImage
        blob={preview?.image ?? picture}
        alt={picture.name}
        decoding="sync"
        className="size-full object-contain"
        onLoad={({ currentTarget: element }) =>
          onLoad({ element, size: preview ?? { width: element.naturalWidth, height: element.naturalHeight } })
        }
      />
      {shown && overlay(shown.size)}
    </Stage>
  );
}
