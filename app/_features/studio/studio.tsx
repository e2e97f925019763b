'use client';
import { Fragment, useEffect, type ReactElement } from 'react';
import { useProject } from '@/app/_state/project';
import { openStudio } from '@/app/_state/projects';
import { Button } from '@/app/_ui/button';
import { DropZone } from '@/app/_ui/drop-zone';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { usePastedFiles } from '@/app/_ui/use-pasted-files';
import { LeavingDialog } from '../import/leaving-dialog';
import { RelabellingDialog } from '../import/relabelling-dialog';
import { ReviewDialog } from '../import/review-dialog';
import { takeFiles } from '../import/take-files';
import { Inspector } from '../inspector/inspector';
import { ProjectBar } from '../projects/project-bar';
import { SafariNotice } from '../projects/safari-notice';
import { ScaleEditor } from '../scale-editor/scale-editor';
import { CollectStep } from './collect-step';
import { FloatingNotice, MemoryNotice } from './notices';
import { TrainStep } from './train-step';
import { UseStep } from './use-step';
import { useWindowEvents } from './use-window-events';

export function Studio(): ReactElement {
  const status = useProject((state) => state.status);
  const projectId = useProject(({ project }) => project.id);
  useEffect(() => void openStudio(), []);
  useWindowEvents();
  usePastedFiles(takeFiles, status === 'open');

  if (status === 'opening') return <ProgressBar label="Opening your project" className="mx-auto mt-24 max-w-xs" />;
  if (status !== 'open') {
    const reload = (
      <Button size="small" onPress={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <Notice tone="error" title="The studio could not open" action={reload}>
        {status.failure}
      </Notice>
    );
  }
  return (
    <DropZone hint="Drop to add to this project" onFiles={takeFiles} className="flex flex-col gap-5">
      <ProjectBar />
      <MemoryNotice />
      <SafariNotice />
      <Fragment key={projectId}>
        <CollectStep />
        <TrainStep />
        <UseStep />
      </Fragment>
      <LeavingDialog />
      <ReviewDialog />
      <RelabellingDialog />
      <ScaleEditor />
      <Inspector />
      <FloatingNotice />
    </DropZone>
  );
}
