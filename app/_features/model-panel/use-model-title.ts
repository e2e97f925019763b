import { useModel } from '@/app/_state/model';
import { useProject } from '@/app/_state/project';

/** What the downloads of the model in use are named after: the file that it was opened from, or else the project. */
export function useModelTitle(): string {
  const project = useProject((state) => state.project.name);
  const opened = useModel(({ current }) => (current?.origin.kind === 'file' ? current.origin.name : undefined));
  return opened?.replace(/\.rung$/i, '') ?? project;
}
