'use client';
import { useState, type ReactElement } from 'react';
import { attempt } from '@/app/_state/studio';
import { exportModel, type ExportFormat, type Model } from '@/lib/ordinal';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { download, fileName } from '@/lib/ui/download';
import { Download } from '@/lib/ui/icons';

const FORMATS: readonly { format: ExportFormat; label: string }[] = [
  { format: 'onnx', label: 'Export for ONNX' },
  { format: 'tfjs', label: 'Export for TensorFlow.js' },
];

/** The model as a graph for another runtime. `title` names the files. */
export function ExportDialog({
  model,
  title,
  onClose,
}: {
  model: Model;
  title: string;
  onClose: () => void;
}): ReactElement {
  const [busy, setBusy] = useState<ExportFormat>();

  async function save(format: ExportFormat): Promise<void> {
    setBusy(format);
    await attempt(async () => download(await exportModel(model, format), fileName(title, `-${format}.zip`)));
    setBusy(undefined);
  }

  if (model.stock) {
    return (
      <Dialog title="Export" onClose={onClose}>
        <p className="text-sm text-muted">A model on a TensorFlow.js MobileNet has no ONNX or TensorFlow.js export.</p>
      </Dialog>
    );
  }
  return (
    <Dialog title="Export" onClose={onClose}>
      <p className="text-sm text-muted">
        For a program of your own: the graph, its labels, and code that gives the same answers as this page.
        {model.faces && ' The graph takes an aligned crop of a face.'}
      </p>
      <div className="flex flex-wrap gap-2">
        {FORMATS.map(({ format, label }) => (
          <Button key={format} icon={Download} isPending={busy === format} onPress={() => void save(format)}>
            {label}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
