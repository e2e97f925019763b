'use client';
import { useEffect, type ReactElement } from 'react';
import { importsEnded } from '@/app/_features/import/leaving';
import { attempt } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { openProject, startProject } from '@/app/_state/projects';
import { refresh } from '@/app/_state/saving';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { FileInput } from '@/lib/ui/file-input';
import { ArchiveRestore, Plus } from '@/lib/ui/icons';
import { restore } from './backup';
import { StoragePanel } from './storage-panel';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function ProjectsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const projects = useProject((state) => state.projects);
  const openId = useProject(({ project }) => project.id);
  useEffect(() => void attempt(refresh), []);

  function leave(action: () => unknown): void {
    onClose();
    void attempt(async () => (await importsEnded()) && action());
  }

  return (
    <Dialog
      title="Projects"
      onClose={onClose}
      actions={
        <>
          <FileInput label="Restore a backup" icon={ArchiveRestore} onFiles={([file]) => leave(() => restore(file))} />
          <Button variant="primary" icon={Plus} onPress={() => leave(startProject)}>
            New project
          </Button>
        </>
      }
    >
      <ul className="flex flex-col gap-1">
        {projects.map(({ id, name, updatedAt }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={id === openId}
              className="flex w-full cursor-pointer flex-wrap items-baseline justify-between gap-x-3 rounded-lg px-3 py-2.5 text-left hover:bg-sunken aria-[current=true]:bg-accent-soft"
              onClick={() => (id === openId ? onClose() : leave(() => openProject(id)))}
            >
              <span className="min-w-0 truncate font-semibold">{name}</span>{' '}
              <span className="text-xs text-muted">{WHEN.format(updatedAt)}</span>
            </button>
          </li>
        ))}
      </ul>
      <StoragePanel />
    </Dialog>
  );
}
