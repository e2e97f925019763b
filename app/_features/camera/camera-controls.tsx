'use client';
import type { ReactElement } from 'react';
import { Button, IconButton } from '@/app/_ui/button';
import { FlipHorizontal2, SwitchCamera } from '@/app/_ui/icons';
import { Select } from '@/app/_ui/select';
import type { Camera } from './use-camera';

/** Mirroring, front and back, and the choice among several cameras. They go in a wrapping row. */
export function CameraControls({ camera }: { camera: Camera }): ReactElement | null {
  const { open, mirrored, setMirrored, start } = camera;
  if (!open) return null;
  const several = open.devices.length > 1;
  const back = open.facing === 'environment';
  return (
    <>
      <Button
        icon={FlipHorizontal2}
        aria-pressed={mirrored}
        className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
        onPress={() => setMirrored(!mirrored)}
      >
        Mirror
      </Button>
      {several && open.facing && (
        <IconButton
          icon={SwitchCamera}
          variant="secondary"
          label={back ? 'Use the front camera' : 'Use the back camera'}
          onPress={() => start({ facing: back ? 'user' : 'environment' })}
        />
      )}
      {several && (
        <Select
          label="Camera"
          hideLabel
          className="max-w-56 flex-1 basis-36"
          options={open.devices.map(({ id, label }) => ({ value: id, label }))}
          value={open.deviceId}
          onChange={(deviceId) => start({ deviceId })}
        />
      )}
    </>
  );
}
