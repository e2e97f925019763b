'use client';
import type { ReactElement, ReactNode } from 'react';
import { FileInput } from '@/lib/ui/file-input';
import { Camera, CameraOff, Film, ImageUp, Pause, Play } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import { useHydrated } from '@/lib/ui/use-hydrated';
import { CameraControls } from '../camera/camera-controls';
import type { PredictorInput } from './use-input';
import { useSay } from '../words';

interface ToolbarProps {
  input: PredictorInput;
  compact: boolean;
  onFiles: (files: File[]) => void;
  children?: ReactNode;
}

export function Toolbar({ input, compact, onFiles, children }: ToolbarProps): ReactElement {
  const { camera, cameraOn, video, paused, update } = input;
  const say = useSay();
  const hydrated = useHydrated();
  const grow = compact ? 'grow' : '@max-md:grow @max-md:px-2';
  return (
    <div className="flex flex-wrap items-center gap-2">
      <PlainButton
        variant={cameraOn || compact ? 'secondary' : 'primary'}
        icon={cameraOn ? CameraOff : Camera}
        className={grow}
        disabled={!hydrated}
        onClick={cameraOn ? camera.stop : input.startCamera}
      >
        {say(cameraOn ? 'stopCamera' : 'startCamera')}
      </PlainButton>
      <FileInput
        label={say('tryPicture')}
        icon={ImageUp}
        className={grow}
        accept={compact ? 'image/*,video/*,.heic,.heif' : 'image/*,.heic,.heif'}
        multiple
        onFiles={onFiles}
      />
      {!compact && !cameraOn && (
        <FileInput label={say('tryVideo')} icon={Film} className={grow} accept="video/*" onFiles={onFiles} />
      )}
      {video && (
        <PlainButton icon={paused ? Play : Pause} onClick={() => update({ paused: !paused })}>
          {say(paused ? (cameraOn ? 'resume' : 'play') : 'pause')}
        </PlainButton>
      )}
      <CameraControls camera={camera} />
      {children}
    </div>
  );
}
