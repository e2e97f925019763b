'use client';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { downloadTable } from '@/app/_components/download-csv';
import { backUp, useBackup } from '@/app/_state/backup';
import { importsEnded, useCutOff, useImporting } from '@/app/_state/imports';
import { attempt, projects, session, useItems, useModel, useProject, useSession } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { counted } from '@/lib/ordinal/wording';
import { hasBoxes, labelTable } from '@/lib/studio';
import { Button, IconButton } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { DraftInput } from '@/lib/ui/draft-input';
import { Archive, Copy, Ellipsis, FolderOpen, House, Sheet, SquareDashed, Trash2 } from '@/lib/ui/icons';
import { Menu, MenuItem, MenuSeparator } from '@/lib/ui/menu';
import { ProjectsDialog } from './projects-dialog';

function SaveState(): ReactElement {
  const count = useItems().length;
  const isOfBoxes = useSession(hasBoxes);
  const importing = useImporting();
  const saved = useCutOff() === undefined ? 'Saved in this browser' : 'Import cut off';
  const unstored = useModel((state) => state.unstored?.run.number);
  const state = useSession(({ durable, writing, unsaved }) =>
    !durable || unsaved ? 'Not saved' : writing > 0 || importing ? 'Saving…' : saved,
  );
  return (
    <p data-testid="save-state" className="truncate px-1.5 text-xs text-muted tabular-nums">
      <span className="max-sm:sr-only">
        {isOfBoxes ? counted(count, 'box', 'boxes') : counted(count, 'picture')} ·{' '}
      </span>
      {unstored === undefined ? state : `Run ${unstored} is not saved`}
    </p>
  );
}

export function ProjectBar(): ReactElement {
  const { id, name } = useProject();
  const progress = useBackup((state) => state.progress);
  const [dialog, setDialog] = useState<'projects' | 'delete'>();
  const router = useRouter();
  const close = (): void => setDialog(undefined);

  function rename(text: string): void {
    if (text.trim()) session.edit('renaming the project', () => ({ project: { name: text.trim() } }));
  }
  function discard(): void {
    close();
    const { notice, unsaved } = session.state.getState();
    void attempt(async () => {
      await projects.delete();
      // The browser frees a stored file only once the page holds it no more.
      if (notice?.storage || unsaved) location.reload();
    });
  }

  return (
    <div className="flex min-w-0 flex-1 items-center gap-0.5">
      <IconButton icon={FolderOpen} label="Projects" className="max-md:w-9" onPress={() => setDialog('projects')} />
      <div className="min-w-0 flex-1 md:max-w-72">
        <DraftInput
          key={id}
          label="Project name"
          title="Rename the project"
          maxLength={120}
          className="block w-full truncate rounded-md px-1.5 font-display text-base/6 font-semibold -outline-offset-2 hover:bg-ink/5 md:text-lg/6"
          value={name}
          onCommit={rename}
        />
        <SaveState />
      </div>
      <Menu trigger={<IconButton icon={Ellipsis} className="max-md:w-9" label="More for this project" />}>
        <MenuItem icon={Archive} isDisabled={Boolean(progress)} onAction={backUp}>
          Back up to a file
        </MenuItem>
        <MenuItem icon={Sheet} onAction={() => downloadTable(labelTable, 'labels')}>
          Save the labels as CSV
        </MenuItem>
        <MenuItem icon={SquareDashed} onAction={() => showView('boxes')}>
          Draw boxes
        </MenuItem>
        <MenuItem icon={Copy} onAction={() => void attempt(async () => (await importsEnded()) && projects.duplicate())}>
          Duplicate
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} danger onAction={() => setDialog('delete')}>
          Delete
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={House} onAction={() => router.push('/')}>
          Rung’s front page
        </MenuItem>
      </Menu>
      {dialog === 'projects' && <ProjectsDialog onClose={close} />}
      {dialog === 'delete' && (
        <Dialog
          title={`Delete “${name}”?`}
          onClose={close}
          actions={
            <>
              <Button onPress={close}>Keep it</Button>
              <Button variant="danger" icon={Trash2} onPress={discard}>
                Delete the project
              </Button>
            </>
          }
        >
          <p className="text-sm">
            Its pictures, labels and models leave this browser, and this cannot be undone. Your own files are not
            touched.
          </p>
        </Dialog>
      )}
    </div>
  );
}
