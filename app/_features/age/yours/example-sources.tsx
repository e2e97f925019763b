'use client';
import { useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { Aperture, Camera, CameraOff, ImagePlus } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { CameraView, captureFrame, useCamera } from '@/lib/embed';
import { messageOf } from '@/lib/ordinal';
import type { Examples } from './use-examples';

/** The camera is released when this goes, as the dialog closes. */
export function ExampleSources({ add, addShot }: Pick<Examples, 'add' | 'addShot'>): ReactElement {
  const camera = useCamera();
  const [failure, setFailure] = useState<string>();
  const on = camera.status !== 'off';
  function shoot(): void {
    setFailure(undefined);
    if (camera.video) captureFrame(camera.video).then(addShot, (error: unknown) => setFailure(messageOf(error)));
  }
  return (
    <div className="flex flex-col gap-3">
      {on && (
        <div className="w-full max-w-xs">
          <CameraView camera={camera} />
        </div>
      )}
      <div className="flex flex-wrap gap-2">
        {on && (
          <Button variant="primary" icon={Aperture} isDisabled={!camera.video} onPress={shoot}>
            Take a shot
          </Button>
        )}
        <FileInput label="Add photos" icon={ImagePlus} accept="image/*,.heic,.heif" multiple onFiles={add} />
        <Button icon={on ? CameraOff : Camera} onPress={() => (on ? camera.stop() : camera.start())}>
          {on ? 'Close the camera' : 'Use the camera'}
        </Button>
      </div>
      {camera.problem && (
        <Notice tone="error" title={camera.problem.title}>
          {camera.problem.message} Photos work without a camera.
        </Notice>
      )}
      {failure && (
        <Notice tone="error" title="The shot could not be taken">
          {failure}
        </Notice>
      )}
    </div>
  );
}
