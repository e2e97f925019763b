'use client';
import { useEffect, type ReactElement } from 'react';
import { restore } from '@/app/_state/backup';
import { importsEnded } from '@/app/_state/imports';
import { attempt, projects, session, useProject, useSession } from '@/app/_state/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { FileInput } from '@/lib/ui/file-input';
import { ArchiveRestore, Plus } from '@/lib/ui/icons';
import { StoragePanel } from './storage-panel';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function ProjectsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const all = useSession((state) => state.projects);
  const openId = useProject().id;
  useEffect(() => void attempt(() => session.refresh()), []);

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
          <Button variant="primary" icon={Plus} onPress={() => leave(() => projects.create())}>
            New project
          </Button>
        </>
      }
    >
      <ul className="flex flex-col gap-1">
        {all.map(({ id, name, updatedAt }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={id === openId}
              className="flex w-full cursor-pointer flex-wrap items-baseline justify-between gap-x-3 rounded-lg px-3 py-2.5 text-left hover:bg-sunken aria-[current=true]:bg-accent-soft"
              onClick={() => (id === openId ? onClose() : leave(() => projects.open(id)))}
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
