'use client';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { changeSettings } from '@/app/_state/actions';
import { useItems, useProject } from '@/app/_state/studio';
import { share } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Crop } from '@/lib/ui/icons';
import { NumberField } from '@/lib/ui/number-field';
import { RadioCards } from '@/lib/ui/radio-cards';
import { Select } from '@/lib/ui/select';
import { BasePicker } from './base-picker';
import { DinoSwitch } from './dino-switch';

const RegionDialog = lazy(() => import('./region-dialog'));

const EFFORTS = [
  { value: 'quick', label: 'Quick', description: 'Leaves the network as it is. Good for a first look.' },
  {
    value: 'standard',
    label: 'Standard',
    description: 'Also looks closer, and fine-tunes the network on your pictures.',
  },
  { value: 'thorough', label: 'Thorough', description: 'Fine-tunes more of it, for longer, on larger pictures.' },
] as const;
const BACKBONES = [
  { value: 'general', label: 'General', description: 'Looks at the whole picture, whatever it shows.' },
  { value: 'faces', label: 'Faces', description: 'Finds and aligns the largest face, and starts from the age model.' },
] as const;
const BACKENDS = [
  { value: 'auto', label: 'Automatic' },
  { value: 'webgl', label: 'WebGL (graphics card)' },
  { value: 'wasm', label: 'WASM (CPU)' },
] as const;
const AUGMENTATIONS = [
  { key: 'mirror', label: 'Left and right' },
  { key: 'geometry', label: 'Distance and tilt' },
  { key: 'colour', label: 'Brightness and tint' },
  { key: 'sharpness', label: 'Blur and grain' },
] as const;
const IGNORING = [
  { value: 'auto', label: 'Automatic', ignores: undefined },
  { value: 'yes', label: 'Ignore', ignores: true },
  { value: 'no', label: 'It matters', ignores: false },
];
const SIZES = [64, 96, 128, 160, 192, 224, 320];

function RegionButton(): ReactElement {
  const region = useProject().settings.region;
  const empty = useItems().length === 0;
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" icon={Crop} isDisabled={empty} onPress={() => setOpen(true)}>
        {region ? `Crop region: ${share(region.width)} × ${share(region.height)}` : 'Crop region: whole picture'}
      </Button>
      <Suspense>{open && <RegionDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

export function Advanced(): ReactElement {
  const { effort, backbone, cropped, inputSize, augmentation, backend, seed } = useProject().settings;
  return (
    <div className="flex flex-col gap-5">
      <RadioCards
        label="Effort"
        options={EFFORTS}
        value={effort}
        onChange={(next) => changeSettings({ effort: next })}
      />
      <div className="flex flex-col gap-2">
        <RadioCards
          label="Backbone"
          options={BACKBONES}
          value={backbone}
          onChange={(next) => changeSettings({ backbone: next })}
        />
        <div>
          {backbone === 'general' ? (
            <RegionButton />
          ) : (
            <Checkbox
              label="The pictures are aligned face crops already, as in FairFace"
              isSelected={cropped}
              onChange={(next) => changeSettings({ cropped: next })}
            />
          )}
        </div>
        <BasePicker />
        <DinoSwitch />
      </div>
      <div role="group" aria-label="What the model ignores" className="grid grid-cols-2 gap-x-4 gap-y-2">
        <div className="col-span-full">
          <p className="text-sm font-semibold">What the model ignores</p>
          <p className="text-sm text-muted">Automatic ignores each, unless your labels depend on it.</p>
        </div>
        {AUGMENTATIONS.map(({ key, label }) => (
          <Select
            key={key}
            label={label}
            options={IGNORING}
            value={IGNORING.find(({ ignores }) => ignores === augmentation[key])?.value ?? 'auto'}
            onChange={(next) => {
              const { ignores } = IGNORING.find(({ value }) => value === next) ?? {};
              changeSettings({ augmentation: { ...augmentation, [key]: ignores } });
            }}
          />
        ))}
      </div>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-3">
        <Select
          label="Input size"
          description="Larger sees finer detail, and takes longer."
          options={[{ value: 0, label: 'Automatic' }, ...SIZES.map((value) => ({ value, label: `${value} pixels` }))]}
          value={inputSize ?? 0}
          onChange={(next) => changeSettings({ inputSize: next || undefined })}
        />
        <NumberField
          label="Seed"
          description="The same seed repeats a run."
          minValue={0}
          maxValue={2 ** 31 - 1}
          step={1}
          formatOptions={{ useGrouping: false }}
          value={seed}
          onChange={(next) => changeSettings({ seed: next || 0 })}
        />
        <Select
          label="Runs on"
          options={BACKENDS}
          value={backend}
          onChange={(next) => changeSettings({ backend: next })}
        />
      </div>
    </div>
  );
}
