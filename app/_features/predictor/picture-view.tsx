'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { BlobImage } from '@/app/_ui/blob-image';
import { Stage, type StageSize } from '@/app/_ui/stage';
import type { Outcome } from './outcome';

interface PictureViewProps {
  picture: File;
  outcome?: Outcome;
  overlay: (size: StageSize) => ReactNode;
}

/** A picture is shown only once the library has accepted it, so the page never decodes one that is past a limit. */
export function PictureView({ picture, outcome, overlay }: PictureViewProps): ReactElement {
  const [loaded, setLoaded] = useState<{ picture: File; size?: StageSize }>();
  if (!outcome) return <Stage caption="Reading the picture…" />;
  if (outcome.kind === 'failed') return <Stage caption="There is no picture to show." />;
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
