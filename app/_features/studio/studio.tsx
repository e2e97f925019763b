'use client';
import { useEffect, type ReactElement } from 'react';
import { LeavingDialog } from '@/app/_features/import/leaving-dialog';
import { RelabellingDialog } from '@/app/_features/import/relabelling-dialog';
import { ReviewDialog } from '@/app/_features/import/review-dialog';
import { takeFiles } from '@/app/_features/import/take-files';
import { Inspector } from '@/app/_features/inspector/inspector';
import { KeyHelp } from '@/app/_features/keys/key-help';
import { ScaleEditor } from '@/app/_features/scale-editor/scale-editor';
import { SiteFrame } from '@/app/_features/shell/site-frame';
import { useProject } from '@/app/_state/project';
import { openStudio } from '@/app/_state/projects';
import { Button } from '@/lib/ui/button';
import { DropZone } from '@/lib/ui/drop-zone';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { usePastedFiles } from '@/lib/ui/use-pasted-files';
import { useStrayClickGuard } from '@/lib/ui/use-stray-click-guard';
import { FloatingNotice } from './notices';
import { TopBar } from './top-bar';
import { useLossWarning } from './use-loss-warning';
import { Workspace } from './workspace';

export function Studio(): ReactElement {
  const status = useProject((state) => state.status);
  const projectId = useProject(({ project }) => project.id);
  useEffect(() => void openStudio(), []);
  useLossWarning();
  useStrayClickGuard();
  usePastedFiles(takeFiles, status === 'open');

  if (status === 'opening') {
    return (
      <main className="grid h-dvh place-items-center">
        <h1 className="sr-only">Studio</h1>
        <ProgressBar label="Opening your project" className="w-64" />
      </main>
    );
  }
  if (status !== 'open') {
    const reload = (
      <Button size="small" onPress={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <SiteFrame>
        <div className="page">
          <h1 className="title mb-4">Studio</h1>
          <Notice tone="error" title="The studio could not open" action={reload}>
            {status.failure}
          </Notice>
        </div>
      </SiteFrame>
    );
  }
  return (
    <DropZone
      hint="Drop to add to this project"
      onFiles={takeFiles}
      className="flex h-dvh min-h-80 flex-col overflow-clip bg-surface"
    >
      <TopBar />
      <Workspace key={projectId} />
      <LeavingDialog />
      <ReviewDialog />
      <RelabellingDialog />
      <ScaleEditor />
      <Inspector />
      <KeyHelp />
      <FloatingNotice />
    </DropZone>
  );
}
