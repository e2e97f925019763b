/** Backing up and restoring, with their progress. */
import { create } from 'zustand';
import { counted } from '@/lib/ordinal/wording';
import { BACKUP_ENDING, backUpProject, restoreProject, type OnProgress } from '@/lib/studio';
import { download, fileName } from '@/lib/ui/download';
import { importsEnded, useImport } from './imports';
import { attempt, models, notify, projects, session } from './studio';
import { showView } from './view';

export const useBackup = create<{ progress?: { label: string; value?: number } }>(() => ({}));

async function withProgress(label: string, work: (report: OnProgress) => Promise<void>): Promise<void> {
  let ended = false;
  useBackup.setState({ progress: { label } });
  await attempt(() => work((done, total) => ended || useBackup.setState({ progress: { label, value: done / total } })));
  ended = true;
  useBackup.setState({ progress: undefined });
}

export function backUp(): Promise<void> {
  const { name } = session.contents.project;
  return withProgress('Making the backup', async (report) => {
    // The pictures that are on their way to storage belong in it.
    await session.inTurn(() => Promise.resolve());
    const file = await backUpProject(session.contents, models.state.getState().unstored, report);
    download(file, fileName(name, BACKUP_ENDING));
  });
}

export function restore(file: File): Promise<void> {
  return withProgress(`Restoring ${file.name}`, async (report) => {
    const { projectId, problems } = await restoreProject(file, report);
    if (!(await importsEnded())) return notify(`${file.name} was restored. Open it under Projects.`);
    await projects.openNew(projectId);
    // That view shows the summary, with what is missing.
    showView('pictures');
    const lost = problems.filter((problem) => problem.file !== file.name).length;
    const without = lost > 0 ? `, but ${counted(lost, 'picture or run is', 'pictures or runs are')} missing` : '';
    useImport.setState({ summary: { title: `Restored ${file.name} as a new project${without}`, problems } });
  });
}
