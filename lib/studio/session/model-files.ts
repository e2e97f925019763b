/** Giving the open project a backbone, or a model to adapt. */
import { countFaces, loadModel } from '../../ordinal';
import { startAdapting } from '../project/adapting';
import { itemsOf } from '../project/labels';
import { setSettings, type BackboneRole } from '../project/model-files';
import { checkFaces, picturesToCheck } from '../project/suggestions';
import { readFiles } from '../store/files';
import { hashFile } from '../worker/client';
import type { Session } from './session';

export const AGE_MODEL = 'the age model';

/** A file of the wrong kind is refused now, and not when a run starts. */
export async function setBackbone(
  session: Session,
  role: BackboneRole,
  file: File,
  signal = session.signal,
): Promise<void> {
  const { readBackboneFile, readDinoFile } = await import('../../ordinal/formats');
  await (role === 'base' ? readBackboneFile : readDinoFile)(file, file.name);
  const hash = await hashFile(file);
  signal.throwIfAborted();
  await session.write((contents) => setSettings(contents, { [role]: { name: file.name, hash } }), {
    files: [{ hash, blob: file }],
  });
}

/** The project takes the model's scale, as one step that can be undone. Without a file it is the age model. */
export async function adaptFrom(session: Session, name: string, file?: Blob): Promise<void> {
  const { contents, signal } = session;
  const { backend, cropped } = contents.project.settings;
  const model = await loadModel(file ?? 'age', { backend, signal });
  model.dispose();
  if (model.faces && !cropped) await checkFaces(await readFiles(picturesToCheck(itemsOf(contents))), countFaces);
  const hash = file && (await hashFile(file));
  signal.throwIfAborted();
  const files = file && hash ? [{ hash, blob: file }] : [];
  const change = await session.write((now) => startAdapting(now, { name, hash, scale: model.scale }), { files });
  session.remember({ label: `taking the scale of ${name}`, change });
}
