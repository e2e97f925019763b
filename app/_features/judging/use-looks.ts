/** How the open project's pictures look. It is worked out when a view first needs it, and kept until they change. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { useImporting } from '@/app/_features/import/tasks';
import { onProjectOpened, usePictures, useProject } from '@/app/_state/project';
import { messageOf } from '@/lib/ordinal';
import { embedProject, RemoteRanker, type Project, type ProjectPicture } from '@/lib/studio';

export interface LooksState {
  /** `rows` numbers the pictures, by their ids. */
  ready?: { looks: RemoteRanker; rows: ReadonlyMap<number, number> };
  progress?: { done: number; total: number };
  failure?: string;
}

export const useLooksState = create<LooksState>(() => ({}));

let latest: { settings: string; rows: ReadonlyMap<number, number>; stopper: AbortController } | undefined;

export function dropLooks(): void {
  latest?.stopper.abort();
  latest = undefined;
  useLooksState.getState().ready?.looks.dispose();
  useLooksState.setState({}, true);
}

async function lookAt(project: Project, pictures: readonly ProjectPicture[]): Promise<void> {
  const { backbone, cropped, region } = project.settings;
  const settings = JSON.stringify([backbone, cropped, region]);
  if (latest?.settings === settings && pictures.every(({ id }) => latest?.rows.has(id))) return;
  dropLooks();
  const [rows, stopper] = [new Map(pictures.map(({ id }, row) => [id, row])), new AbortController()];
  latest = { settings, rows, stopper };
  const show = (state: LooksState): void => void (stopper.signal.aborted || useLooksState.setState(state, true));
  show({ progress: { done: 0, total: pictures.length } });
  try {
    // One core, since someone is rating meanwhile.
    const { embedding } = await embedProject(project, pictures, {
      durable: useProject.getState().durable,
      jobs: 1,
      signal: stopper.signal,
      onProgress: (progress) => show({ progress }),
    });
    show({ ready: { looks: new RemoteRanker(embedding), rows } });
  } catch (error) {
    show({ failure: messageOf(error) });
  }
}

/** Starts the work, if it is `wanted` and not done. After `dropLooks` it starts again. */
export function useLooks(wanted: boolean): void {
  const [project, pictures] = [useProject((state) => state.project), usePictures()];
  const importing = useImporting();
  const dropped = useLooksState(({ ready, progress, failure }) => !ready && !progress && !failure);
  useEffect(() => {
    if (wanted && !importing && pictures.length > 1) void lookAt(project, pictures);
  }, [wanted, importing, dropped, project, pictures]);
}

onProjectOpened(dropLooks);
