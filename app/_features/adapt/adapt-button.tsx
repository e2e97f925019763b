'use client';
import { useState, type ReactElement } from 'react';
import { useImporting } from '@/app/_state/imports';
import { AGE, useSavedModels } from '@/app/_state/model-choices';
import { useProject, useRun } from '@/app/_state/studio';
import { AGE_MODEL } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { FileInput } from '@/lib/ui/file-input';
import { FolderOpen, Sparkles } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { Select } from '@/lib/ui/select';
import { AdaptingNotice } from './adapting-notice';
import { useAdaptProject } from './use-adapt-project';

function AdaptDialog({ onClose }: { onClose: () => void }): ReactElement {
  const project = useProject();
  const others = useSavedModels().filter(({ id }) => id !== `project:${project.id}`);
  const [opened, setOpened] = useState<File>();
  const [chosenId, setChosenId] = useState(AGE.id);
  const { busy, failure, start } = useAdaptProject();
  const choices = [AGE, ...others, ...(opened ? [{ id: 'file', name: opened.name, source: opened }] : [])];
  const { id, name, source } = choices.find((choice) => choice.id === chosenId) ?? AGE;

  function open([file]: File[]): void {
    setOpened(file);
    setChosenId('file');
  }
  async function adapt(): Promise<void> {
    if (await (source instanceof Blob ? start(name, source) : start(AGE_MODEL))) onClose();
  }
  return (
    <Dialog
      title="Make a model yours"
      onClose={onClose}
      actions={
        <Button variant="primary" icon={Sparkles} isPending={busy} onPress={adapt}>
          Adapt this model
        </Button>
      }
    >
      <p className="text-sm text-muted">
        A few labelled pictures can correct a model that is nearly right: the age model for your family, or a grader for
        your camera. The results show its error before and after.
      </p>
      <AdaptingNotice onStopped={onClose} />
      <div className="flex flex-wrap items-end gap-2">
        <Select
          label="Model to adapt"
          className="flex-1 basis-48"
          options={choices.map((choice) => ({ value: choice.id, label: choice.name }))}
          value={id}
          onChange={setChosenId}
        />
        <FileInput label="Choose a .rung file" icon={FolderOpen} onFiles={open} />
      </div>
      <p className="text-sm text-muted">
        The project takes that model’s levels, and your pictures keep their exact numbers. From then on, Train adapts it
        afresh to all your labels. Stop adapting, in Settings, brings your own levels back.
      </p>
      {failure && <Notice tone="error">{failure}</Notice>}
    </Dialog>
  );
}

export function AdaptButton(): ReactElement {
  const [open, setOpen] = useState(false);
  const idle = useRun(({ status }) => status === 'idle');
  const importing = useImporting();
  return (
    <>
      <Button className="mt-auto" icon={Sparkles} isDisabled={!idle || importing} onPress={() => setOpen(true)}>
        Make it yours
      </Button>
      {open && <AdaptDialog onClose={() => setOpen(false)} />}
    </>
  );
}
