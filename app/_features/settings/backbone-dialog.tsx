'use client';
import { useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { FileInput } from '@/lib/ui/file-input';
import { Notice } from '@/lib/ui/notice';
import { RadioCards } from '@/lib/ui/radio-cards';
import { Select } from '@/lib/ui/select';
import { TextField } from '@/lib/ui/text-field';
import { importBackbone, messageOf, type BackboneSource, type StockSource } from '@/lib/ordinal';

const ORIGINS = [
  { value: 'files', label: 'This device', description: 'A model of yours, or a Transformers folder' },
  { value: 'hub', label: 'Hugging Face', description: 'A MobileNetV2, which can be fine-tuned' },
  { value: 'stock', label: 'A TensorFlow.js MobileNet', description: 'It stays frozen' },
] as const;

const MOBILENETS = ([1, 2] as const).flatMap((version) =>
  ([0.25, 0.5, 0.75, 1] as const)
    .filter((alpha) => version === 1 || alpha > 0.25)
    .map((alpha) => ({ version, alpha, label: `MobileNetV${version}, width ${alpha}` })),
);

const INPUT_RANGES: readonly NonNullable<StockSource['inputRange']>[] = [
  [0, 1],
  [-1, 1],
  [0, 255],
];

interface BackboneDialogProps {
  /** Gets the backbone as a file whose name says where it came from. */
  onBackbone: (file: File) => Promise<void>;
  onClose: () => void;
}

export function BackboneDialog({ onBackbone, onClose }: BackboneDialogProps): ReactElement {
  const [origin, setOrigin] = useState<(typeof ORIGINS)[number]['value']>('files');
  const [hub, setHub] = useState('google/mobilenet_v2_1.0_224');
  const [chosen, setChosen] = useState({ index: MOBILENETS.length - 1, url: '', range: 0 });
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function take(source: BackboneSource, name: string): Promise<void> {
    setBusy(true);
    setError(undefined);
    try {
      await onBackbone(new File([await importBackbone(source)], name));
      onClose();
    } catch (failure) {
      setError(messageOf(failure));
      setBusy(false);
    }
  }

  function fetchChosen(): Promise<void> {
    if (origin === 'hub') return take({ hub: hub.trim() }, hub.trim());
    const { label, ...kind } = MOBILENETS[chosen.index];
    const url = chosen.url.trim();
    return take({ stock: url ? { ...kind, url, inputRange: INPUT_RANGES[chosen.range] } : kind }, url || label);
  }

  const takeFiles = (files: File[]): void =>
    void take({ files }, files[0].webkitRelativePath.split('/')[0] || files[0].name);
  const fetchButton = (
    <Button variant="primary" isPending={busy} onPress={() => void fetchChosen()}>
      Fetch the backbone
    </Button>
  );
  return (
    <Dialog title="Start from another backbone" wide onClose={onClose} actions={origin !== 'files' && fetchButton}>
      <div className="flex flex-col gap-4">
        <RadioCards label="Where it is" options={ORIGINS} value={origin} isDisabled={busy} onChange={setOrigin} />
        {origin === 'files' && (
          <div className="flex flex-wrap gap-2">
            <FileInput label="Choose a model file" isDisabled={busy} onFiles={takeFiles} />
            <FileInput label="Choose a model's folder" directory isDisabled={busy} onFiles={takeFiles} />
          </div>
        )}
        {origin === 'hub' && (
          <TextField label="Model name, or the address of its safetensors" value={hub} onChange={setHub} />
        )}
        {origin === 'stock' && (
          <Select
            label="Version and width"
            options={MOBILENETS.map(({ label }, value) => ({ label, value }))}
            value={chosen.index}
            onChange={(index) => setChosen({ ...chosen, index })}
          />
        )}
        {origin === 'stock' && (
          <TextField
            label="Address of its model.json"
            description="Leave it empty to fetch Google's from TensorFlow Hub."
            value={chosen.url}
            onChange={(url) => setChosen({ ...chosen, url })}
          />
        )}
        {origin === 'stock' && chosen.url.trim() !== '' && (
          <Select
            label="What it takes for black and white"
            options={INPUT_RANGES.map((ends, value) => ({ label: ends.join(' and '), value }))}
            value={chosen.range}
            onChange={(range) => setChosen({ ...chosen, range })}
          />
        )}
        {error && (
          <Notice tone="error" title="The backbone has not changed">
            {error}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
