/** The embeddings of a project's pictures, for ranking them, picking among them and finding their bursts. */
import { clearWorkspace, type EmbeddingOptions } from '../ordinal';
import { chunks } from '../ordinal/basics';
import { embedPictures, type Embeddings } from '../ordinal/embedding';
import type { LabelledItem } from './project/labels';
import type { Project } from './project/records';
import { readCopies, readFile } from './store/files';
import { readThumbnailBytes } from './worker/client';
import { sourceOf } from './project/boxes';

const BATCH_SIZE = 50;

/** Apart from that of the project's runs, which keeps the features of one kind only. Its name is in users' storage. */
function embeddingWorkspace(projectId: string): string {
  return `${projectId} looks`;
}

/** Frees the features that the project's runs and embeddings have kept. */
export async function clearCaches(projectId: string): Promise<void> {
  await Promise.all([projectId, embeddingWorkspace(projectId)].map(clearWorkspace));
}

/** A thumbnail shows all that the network sees of a whole picture, and is far quicker to decode than a photo. */
export async function embedProject(
  { id, settings: { backbone, cropped, region, backend } }: Project,
  pictures: readonly LabelledItem[],
  {
    durable,
    ...options
  }: Pick<EmbeddingOptions, 'signal' | 'onProgress' | 'jobs'> & { durable: boolean; scenes?: boolean },
): Promise<Embeddings> {
  const looksCloser = pictures.every((picture) => !picture.region) && (backbone === 'faces' || region !== undefined);
  const imageOf = async (source: string): Promise<Blob> =>
    looksCloser ? readFile(source) : new Blob([await readThumbnailBytes(source)]);
  const copies = await readCopies(looksCloser ? pictures.map(({ hash }) => hash) : []);
  const files = [];
  for (const batch of chunks(pictures, BATCH_SIZE)) {
    options.signal?.throwIfAborted();
    // A file that is gone is refused like any other that holds no picture.
    const read = batch.map(async (picture) => ({
      name: picture.name,
      hash: picture.region ? undefined : picture.hash,
      copy: copies.get(picture.hash),
      image: await imageOf(sourceOf(picture)).catch(() => new Blob()),
    }));
    files.push(...(await Promise.all(read)));
  }
  return embedPictures(files, {
    ...options,
    ...(looksCloser && { backbone, cropped, region }),
    backend,
    workspace: durable ? embeddingWorkspace(id) : undefined,
  });
}

/** Those of `pictures` that show the same scene as one of the `others`, in any orientation. */
export async function copiesAmong(
  project: Project,
  pictures: readonly LabelledItem[],
  others: readonly LabelledItem[],
  options: Parameters<typeof embedProject>[2],
): Promise<LabelledItem[]> {
  const { scenes = [] } = await embedProject(project, [...pictures, ...others], { ...options, scenes: true });
  const known = new Set(scenes.slice(pictures.length));
  return pictures.filter((_, row) => known.has(scenes[row]));
}
