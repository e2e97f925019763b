'use client';
import { useState, type ReactElement } from 'react';
import { setBackbone } from '@/app/_state/backbones';
import { attempt } from '@/app/_state/notices';
import { projectSignal, usePictures, useProject } from '@/app/_state/project';
import { anySignal } from '@/app/_state/signals';
import { duration } from '@/app/_ui/amounts';
import { Checkbox } from '@/app/_ui/checkbox';
import { FileInput } from '@/app/_ui/file-input';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { importBackbone, messageOf, type BackboneSource } from '@/lib/ordinal';
import { DINO, dinoSeconds } from '@/lib/studio';

/** Turning it on fetches DINOv2 into the project, so a run never waits for the network. */
export function DinoSwitch(): ReactElement {
  const isOn = useProject(({ project }) => project.settings.extraBackbone !== undefined);
  const labelled = usePictures().filter(({ levelId }) => levelId !== undefined).length;
  const [fetching, setFetching] = useState<AbortController>();
  const [error, setError] = useState<string>();

  async function take(source: BackboneSource): Promise<void> {
    const stopper = new AbortController();
    const signal = anySignal(projectSignal(), stopper.signal);
    setFetching(stopper);
    setError(undefined);
    try {
      const file = new File([await importBackbone(source, { signal })], 'DINOv2');
      await setBackbone('extraBackbone', file, signal);
    } catch (failure) {
      if (!signal.aborted) setError(messageOf(failure));
    }
    setFetching((current) => (current === stopper ? undefined : current));
  }

  function turnOff(): void {
    fetching?.abort();
    void attempt(() => setBackbone('extraBackbone'));
  }

  const time =
    labelled > 0
      ? `the first run on your pictures takes about ${duration(dinoSeconds(labelled, navigator.hardwareConcurrency))} longer, and each answer`
      : 'each picture takes';
  return (
    <div className="flex flex-col gap-2">
      <Checkbox
        label="Add DINOv2, a larger network"
        description={
          `It helps most where the label is a matter of meaning or taste. It is a download of ${DINO.megabytes} MB from Hugging Face, once, ` +
          `and makes the model 44 MB larger. Without a graphics card, ${time} about half a second.`
        }
        isSelected={isOn || fetching !== undefined}
        onChange={(on) => (on ? void take({ hub: DINO.hub }) : turnOff())}
      />
      {fetching && <ProgressBar label="Getting DINOv2. Wait for it before you train." />}
      {error && !isOn && (
        <Notice tone="error" title="DINOv2 was not added">
          <p>{error}</p>
          <div className="mt-2">
            <FileInput label="Choose its folder instead" directory onFiles={(files) => void take({ files })} />
          </div>
        </Notice>
      )}
    </div>
  );
}
