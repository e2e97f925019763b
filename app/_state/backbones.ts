/** The backbone files that a project's settings name. */
import { checkBackboneFile, hashFile, saveBackbone, type BackboneRole } from '@/lib/studio';
import { write } from './saving';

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
