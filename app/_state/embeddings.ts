/** The embeddings of the open project's pictures. They are worked out when a view first needs them, and kept until those change. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '@/lib/ordinal';
import { embedProject, RemoteRanker, type LabelledItem, type Project } from '@/lib/studio';
import { useImporting } from './imports';
import { session, useItems, useProject } from './studio';

export interface EmbeddingState {
  /** `rows` numbers the pictures, by their ids. */
  ready?: { ranker: RemoteRanker; rows: ReadonlyMap<number, number> };
  progress?: { done: number; total: number };
  failure?: string;
}

export const useEmbeddingState = create<EmbeddingState>(() => ({}));

let latest: { settings: string; rows: ReadonlyMap<number, number>; stopper: AbortController } | undefined;

export function dropEmbeddings(): void {
  latest?.stopper.abort();
  latest = undefined;
  useEmbeddingState.getState().ready?.ranker.dispose();
  useEmbeddingState.setState({}, true);
}

async function embed(project: Project, pictures: readonly LabelledItem[]): Promise<void> {
  const { backbone, cropped, region } = project.settings;
  const settings = JSON.stringify([backbone, cropped, region]);
  if (latest?.settings === settings && pictures.every(({ id }) => latest?.rows.has(id))) return;
  dropEmbeddings();
  const rows = new Map(pictures.map(({ id }, row) => [id, row]));
  const stopper = new AbortController();
  latest = { settings, rows, stopper };
  const show = (state: EmbeddingState): void =>
    void (stopper.signal.aborted || useEmbeddingState.setState(state, true));
  show({ progress: { done: 0, total: pictures.length } });
  try {
    // One core, since someone is rating meanwhile.
    const { embedding } = await embedProject(project, pictures, {
      durable: session.state.getState().durable,
      jobs: 1,
      signal: stopper.signal,
      onProgress: (progress) => show({ progress }),
    });
    show({ ready: { ranker: new RemoteRanker(embedding), rows } });
  } catch (error) {
    show({ failure: messageOf(error) });
  }
}

/** Starts the work, if it is `wanted` and not done. After `dropEmbeddings` it starts again. */
export function useEmbeddings(wanted: boolean): void {
  const project = useProject();
  const pictures = useItems();
  const importing = useImporting();
  const dropped = useEmbeddingState(({ ready, progress, failure }) => !ready && !progress && !failure);
  useEffect(() => {
    if (wanted && !importing && pictures.length > 1) void embed(project, pictures);
  }, [wanted, importing, dropped, project, pictures]);
}

session.onOpened(dropEmbeddings);
