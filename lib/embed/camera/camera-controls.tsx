'use client';
import type { ReactElement } from 'react';
import { FlipHorizontal2, SwitchCamera } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import { Select } from '@/lib/ui/select';
import type { Camera } from './use-camera';
import { useSay } from '../words';

/** Mirroring, front and back, and the choice among several cameras. They go in a wrapping row. */
export function CameraControls({ camera }: { camera: Camera }): ReactElement | null {
  const { open, mirrored, setMirrored, choose } = camera;
  const say = useSay();
  if (!open) return null;
  const several = open.devices.length > 1;
  const back = open.facing === 'environment';
  return (
    <>
      <PlainButton
        icon={FlipHorizontal2}
        aria-pressed={mirrored}
        className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
        onClick={() => setMirrored(!mirrored)}
      >
        {say('mirror')}
      </PlainButton>
      {several && open.facing && (
        <PlainButton
          icon={SwitchCamera}
          title={say(back ? 'frontCamera' : 'backCamera')}
          onClick={() => choose({ facing: back ? 'user' : 'environment' })}
        />
      )}
      {several && (
        <Select
          label={say('camera')}
          hideLabel
          className="max-w-56 flex-1 basis-36"
          options={open.devices.map(({ id, label }) => ({ value: id, label }))}
          value={open.deviceId}
          onChange={(deviceId) => choose({ deviceId })}
        />
      )}
    </>
  );
}
