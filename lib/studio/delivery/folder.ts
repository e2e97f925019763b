/** A delivery into a folder that the user has chosen, where the browser allows that. */
import type { Copy } from './copies';
import { safeName } from './names';

function holds(parent: FileSystemDirectoryHandle, name: string): Promise<boolean> {
  return parent.getDirectoryHandle(name).then(
    () => true,
    (error: unknown) => !(error instanceof DOMException && error.name === 'NotFoundError'),
  );
}

/** It writes only into a folder that it makes, so nothing is overwritten. It gives that folder's name. */
export async function writeInto(
  parent: FileSystemDirectoryHandle,
  title: string,
  copies: AsyncIterable<Copy>,
  signal: AbortSignal,
): Promise<string> {
  let own = safeName(title);
  for (let count = 2; await holds(parent, own); count++) {
    signal.throwIfAborted();
    own = `${safeName(title)} (${count})`;
  }
  const root = await parent.getDirectoryHandle(own, { create: true });
  for await (const { folder, name, file } of copies) {
    signal.throwIfAborted();
    const home = folder === undefined ? root : await root.getDirectoryHandle(folder, { create: true });
    const handle = await home.getFileHandle(name, { create: true });
    // eslint-disable-next-line tscompat/tscompat -- Browsers that let the user choose a folder have it.
    await file.stream().pipeTo(await handle.createWritable());
  }
  return own;
}
