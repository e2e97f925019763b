'use client';
import type { ReactElement } from 'react';
import { addDino, removeDino, useDinoImport } from '@/app/_state/dino';
import { useItems, useProject } from '@/app/_state/studio';
import { DINO, dinoSeconds } from '@/lib/studio';
import { duration } from '@/lib/ui/amounts';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { FileInput } from '@/lib/ui/file-input';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';

/** Turning it on fetches DINOv2 into the project, so a run never waits for the network. */
export function DinoSwitch(): ReactElement {
  const isOn = useProject().settings.extraBackbone !== undefined;
  const labelled = useItems().filter(({ label }) => label).length;
  const { fetching, failure } = useDinoImport();
  const download = (): void => void addDino({ hub: DINO.hub });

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
        onChange={(on) => (on ? download() : removeDino())}
      />
      {fetching && <ProgressBar label="Getting DINOv2" />}
      {failure && !isOn && (
        <Notice tone="error" title="DINOv2 was not added">
          <p>{failure}</p>
          <p className="mt-1">A folder needs its config.json, preprocessor_config.json and model.safetensors.</p>
          <div className="mt-2 flex flex-wrap gap-2">
            <Button onPress={download}>Download again</Button>
            <FileInput label="Choose its folder instead" directory onFiles={(files) => void addDino({ files })} />
          </div>
        </Notice>
      )}
    </div>
  );
}
