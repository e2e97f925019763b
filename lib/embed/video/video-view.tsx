'use client';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { Stage, type StageSize } from '@/lib/ui/stage';
import { useBlobSource } from '@/lib/ui/use-blob-source';

interface VideoViewProps {
  file: File;
  playing: boolean;
  overlay: (size: StageSize) => ReactNode;
  /** With the element once it has frames, and with nothing if it cannot play the file. */
  onOpen: (video: HTMLVideoElement | undefined) => void;
  onEnd: () => void;
}

export function VideoView({ file, playing, overlay, onOpen, onEnd }: VideoViewProps): ReactElement {
  const element = useBlobSource<HTMLVideoElement>(file);
  const [size, setSize] = useState<StageSize>();

  useEffect(() => {
    // It rejects when a pause comes first, or with an error that the element reports too.
    if (playing) element.current?.play().catch(() => undefined);
    else element.current?.pause();
  }, [element, playing]);

  function open(video: HTMLVideoElement): void {
    const { videoWidth: width, videoHeight: height } = video;
    if (width > 0) setSize({ width, height });
    onOpen(width > 0 ? video : undefined);
  }
  return (
    <Stage size={size}>
      <video
        ref={element}
        aria-label={file.name}
        autoPlay
        muted
        playsInline
        className="size-full"
        // Phones load no frame until a video plays. It goes on once the model has an answer for the first.
        onPlay={({ currentTarget }) => playing || currentTarget.pause()}
        onLoadedData={({ currentTarget }) => open(currentTarget)}
        onError={() => onOpen(undefined)}
        onEnded={onEnd}
      />
      {size && overlay(size)}
    </Stage>
  );
}
