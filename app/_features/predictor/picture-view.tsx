'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { BlobImage } from '@/app/_ui/blob-image';
import { Stage, type StageSize } from '@/app/_ui/stage';
import type { PictureResult } from './picture-result';

interface PictureViewProps {
  picture: File;
  result?: PictureResult;
  overlay: (size: StageSize) => ReactNode;
}

/** A picture is shown only once the library has accepted it, so the page never decodes one that is past a limit. */
export function PictureView({ picture, result, overlay }: PictureViewProps): ReactElement {
  const [loaded, setLoaded] = useState<{ picture: File; size?: StageSize }>();
  if (!result) return <Stage caption="Reading the picture…" />;
  if (result.kind === 'failed') return <Stage caption="There is no picture to show." />;
  if (loaded?.picture === picture && !loaded.size) {
    return <Stage caption="The picture was read, but this browser cannot show its format." />;
  }
  const size = loaded?.picture === picture ? loaded.size : undefined;
  return (
    <Stage size={size}>
      <BlobImage
        blob={picture}
        alt={picture.name}
        className="size-full object-contain"
        onLoad={({ currentTarget: { naturalWidth: width, naturalHeight: height } }) =>
          setLoaded({ picture, size: { width, height } })
        }
        onError={() => setLoaded({ picture })}
      />
      {size && overlay(size)}
    </Stage>
  );
}
