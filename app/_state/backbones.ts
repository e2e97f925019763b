/** The backbone files that a project's settings name. */
import { create } from 'zustand';
import { importBackbone, messageOf, type BackboneSource } from '@/lib/ordinal';
import { checkBackboneFile, hashFile, saveBackbone, type BackboneRole } from '@/lib/studio';
import { onProjectOpened, projectSignal } from './project';
import { write } from './saving';
import { anySignal } from './signals';

/** DINOv2 on its way into the project. It goes on while another view is shown. */
export const useDinoImport = create<{ fetching?: AbortController; failure?: string }>(() => ({}));

/** With no file, the setting is cleared. A file of the wrong kind is refused now, and not when a run starts. */
export async function setBackbone(role: BackboneRole, file?: File, signal?: AbortSignal): Promise<void> {
  if (file) await checkBackboneFile(role, file);
  const named = file && { name: file.name, hash: await hashFile(file) };
  signal?.throwIfAborted();
  await write(
    async (projectId) => ({ revision: await saveBackbone(projectId, role, named && { ...named, blob: file }) }),
    ({ project }) => ({ project: { ...project, settings: { ...project.settings, [role]: named } } }),
  );
}

export async function addDino(source: BackboneSource): Promise<void> {
  const fetching = new AbortController();
  const signal = anySignal(projectSignal(), fetching.signal);
  useDinoImport.setState({ fetching }, true);
  let failure: string | undefined;
  try {
    await setBackbone('extraBackbone', new File([await importBackbone(source, { signal })], 'DINOv2'), signal);
  } catch (error) {
    failure = messageOf(error);
  }
  if (!signal.aborted) useDinoImport.setState({ failure }, true);
}

export async function removeDino(): Promise<void> {
  useDinoImport.getState().fetching?.abort();
  useDinoImport.setState({}, true);
  await setBackbone('extraBackbone');
}

onProjectOpened(() => useDinoImport.setState({}, true));
