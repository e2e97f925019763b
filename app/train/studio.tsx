'use client';
import { useEffect, type ReactElement } from 'react';
import { DifferencesDialog } from '@/app/_features/import/differences-dialog';
import { LeavingDialog } from '@/app/_features/import/leaving-dialog';
import { ReviewDialog } from '@/app/_features/import/review-dialog';
import { Inspector } from '@/app/_features/inspector/inspector';
import { FailureNotice } from '@/app/_features/projects/notices';
import { ScaleEditor } from '@/app/_features/scale-editor/scale-editor';
import { SiteFrame } from '@/app/_shell/site-frame';
import { useImport } from '@/app/_state/imports';
import { models, projects, session, useProject, useSession } from '@/app/_state/studio';
import { takeFiles } from '@/app/_state/take-files';
import { Button } from '@/lib/ui/button';
import { DropZone } from '@/lib/ui/drop-zone';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { usePastedFiles } from '@/lib/ui/use-pasted-files';
import { useStrayClickGuard } from '@/lib/ui/use-stray-click-guard';
import { KeyHelp } from './key-help';
import { TopBar } from './top-bar';
import { Workspace } from './workspace';

/** A run needs no warning, since it goes on after a reload. */
function warnOfLoss(event: BeforeUnloadEvent): void {
  const { durable, writing, items } = session.state.getState();
  const isBusy = writing > 0 || useImport.getState().count > 0;
  if (isBusy || models.state.getState().unstored || (!durable && items.length > 0)) event.preventDefault();
}

export function Studio(): ReactElement {
  const status = useSession((state) => state.status);
  const projectId = useProject().id;
  useEffect(() => void projects.start(), []);
  // The work outlasts a visit to the site's other pages, and so does the warning.
  useEffect(() => addEventListener('beforeunload', warnOfLoss), []);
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
      <FailureNotice />
      <Workspace key={projectId} />
      <LeavingDialog />
      <ReviewDialog />
      <DifferencesDialog />
      <ScaleEditor />
      <Inspector />
      <KeyHelp />
    </DropZone>
  );
}
