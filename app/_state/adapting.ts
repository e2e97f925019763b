/** Which model the open project's runs adapt. */
import { countFaces, loadModel } from '@/lib/ordinal';
import {
  adaptedBy,
  checkFaces,
  formerScaleOf,
  hashFile,
  picturesToCheck,
  readFiles,
  saveAdapted,
  takeFormerScale,
  takeScale,
  type AdaptedModel,
} from '@/lib/studio';
import { edit } from './edits';
import { keptPictures, projectSignal, useProject } from './project';
import { write } from './saving';

export const AGE_MODEL = 'the age model';

function keep(adapts?: AdaptedModel, file?: Blob): Promise<unknown> {
  return write(
    async (projectId) => ({ revision: await saveAdapted(projectId, adapts, file) }),
    ({ project }) => ({ project: { ...project, adapts } }),
  );
}

/** The project takes the model's scale, as one step that can be undone. Without a file it is the age model. */
export async function adaptFrom(name: string, file?: Blob): Promise<void> {
  const signal = projectSignal();
  const model = await loadModel(file ?? 'age', { backend: useProject.getState().project.settings.backend, signal });
  model.dispose();
  const { scale, faces } = model;
  const { cropped } = useProject.getState().project.settings;
  if (faces && !cropped) await checkFaces(await readFiles(picturesToCheck(keptPictures())), countFaces);
  const hash = file && (await hashFile(file));
  signal.throwIfAborted();
  // A label that the scale cannot hold is refused before anything is stored.
  takeScale(useProject.getState(), scale);
  const former = formerScaleOf(useProject.getState(), scale);
  await keep({ name, scale, ...(hash && { hash }), ...(former && { former }) }, file);
  signal.throwIfAborted();
  if (adaptedBy(useProject.getState().project)) return;
  edit(`taking the scale of ${name}`, () => takeScale(useProject.getState(), scale));
}

/** The project gets its own scale back, as one step that can be undone. */
export async function stopAdapting(): Promise<void> {
  const signal = projectSignal();
  const former = adaptedBy(useProject.getState().project)?.former;
  await keep();
  if (former && !signal.aborted)
    edit('going back to your own scale', () => takeFormerScale(useProject.getState(), former));
}
