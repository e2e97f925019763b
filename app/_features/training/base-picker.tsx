'use client';
import type { ReactElement } from 'react';
import { attempt } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { write } from '@/app/_state/saving';
import { Button } from '@/app/_ui/button';
import { FileInput } from '@/app/_ui/file-input';
import { loadModel } from '@/lib/ordinal';
import { hashFile, saveBase } from '@/lib/ordinal/projects';

async function setBase(file?: File): Promise<void> {
  if (file) (await loadModel(file)).dispose();
  const base = file && { name: file.name, hash: await hashFile(file) };
  await write(
    async (projectId) => ({ revision: await saveBase(projectId, base && { ...base, blob: file }) }),
    ({ project }) => ({ project: { ...project, settings: { ...project.settings, base } } }),
  );
}

/** The MobileNet that training starts from, in place of the built-in one. */
export function BasePicker(): ReactElement {
  const base = useProject(({ project }) => project.settings.base);
  return base ? (
    <p className="flex flex-wrap items-center gap-2 text-sm wrap-anywhere">
      Starts from {base.name}
      <Button size="small" onPress={() => void attempt(setBase)}>
        Use the built-in backbone
      </Button>
    </p>
  ) : (
    <FileInput
      size="small"
      className="self-start"
      label="Start from a model of yours"
      accept=".rung"
      onFiles={([file]) => void attempt(() => setBase(file))}
    />
  );
}
