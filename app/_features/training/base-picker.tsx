'use client';
import { useState, type ReactElement } from 'react';
import { attempt } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { write } from '@/app/_state/saving';
import { Button } from '@/app/_ui/button';
import { hashFile, saveBase } from '@/lib/studio';
import { BackboneDialog } from './backbone-dialog';

async function setBase(file?: File): Promise<void> {
  const base = file && { name: file.name, hash: await hashFile(file) };
  await write(
    async (projectId) => ({ revision: await saveBase(projectId, base && { ...base, blob: file }) }),
    ({ project }) => ({ project: { ...project, settings: { ...project.settings, base } } }),
  );
}

/** The MobileNet that training starts from, in place of the built-in one. */
export function BasePicker(): ReactElement {
  const base = useProject(({ project }) => project.settings.base);
  const [open, setOpen] = useState(false);
  return (
    <div className="flex flex-wrap items-center gap-2 text-sm wrap-anywhere">
      {base && <span>Starts from {base.name}</span>}
      <Button size="small" onPress={() => setOpen(true)}>
        Start from another backbone
      </Button>
      {base && (
        <Button size="small" onPress={() => void attempt(setBase)}>
          Use the built-in backbone
        </Button>
      )}
      {open && <BackboneDialog onBackbone={setBase} onClose={() => setOpen(false)} />}
    </div>
  );
}
