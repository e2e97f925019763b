/** Backing up and restoring, with their progress. */
import { create } from 'zustand';
import { importsEnded } from '@/app/_features/import/leaving';
import { useImport } from '@/app/_features/import/tasks';
import { useModel } from '@/app/_state/model';
import { attempt, notify } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { openNewProject } from '@/app/_state/projects';
import { inTurn } from '@/app/_state/saving';
import { showView } from '@/app/_state/view';
import { counted } from '@/lib/ordinal/wording';
import { backUpProject, restoreProject, type OnProgress } from '@/lib/studio';
import { download, fileName } from '@/lib/ui/download';

export const BACKUP_ENDING = '.rungproj';

export const useBackup = create<{ progress?: { label: string; value?: number } }>(() => ({}));

async function withProgress(label: string, work: (report: OnProgress) => Promise<void>): Promise<void> {
  let ended = false;
  useBackup.setState({ progress: { label } });
  await attempt(() => work((done, total) => ended || useBackup.setState({ progress: { label, value: done / total } })));
  ended = true;
  useBackup.setState({ progress: undefined });
}

export function backUp(): Promise<void> {
  const { name } = useProject.getState().project;
  return withProgress('Making the backup', async (report) => {
    // The pictures that are on their way to storage belong in it.
    await inTurn(() => Promise.resolve());
    const file = await backUpProject(useProject.getState(), useModel.getState().unstored, report);
    download(file, fileName(name, BACKUP_ENDING));
  });
}

export function restore(file: File): Promise<void> {
  return withProgress(`Restoring ${file.name}`, async (report) => {
    const { projectId, problems } = await restoreProject(file, report);
    if (!(await importsEnded())) return notify(`${file.name} was restored. Open it under Projects.`);
    await openNewProject(Promise.resolve(projectId));
    // That view shows the summary, with what is missing.
    showView('pictures');
    const lost = problems.filter((problem) => problem.file !== file.name).length;
    const without = lost > 0 ? `, but ${counted(lost, 'picture or run is', 'pictures or runs are')} missing` : '';
    useImport.setState({ summary: { title: `Restored ${file.name} as a new project${without}`, problems } });
  });
}
