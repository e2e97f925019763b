/** A delivery into a folder that the user has chosen, where the browser allows that. */
import type { Copy } from './copies';
import { nameGiver, safeName } from './names';

/** A name that is refused counts as free. Creating it then fails in the same way, and that is where it is mended. */
function holds(parent: FileSystemDirectoryHandle, name: string): Promise<boolean> {
  return parent.getDirectoryHandle(name).then(
    () => true,
    (error: unknown) => error instanceof DOMException && error.name === 'TypeMismatchError',
  );
}

/** For a browser that refuses more names than `safeName` knows of: letters, digits and the ending. */
function plainName(name: string): string {
  return `_${name.replace(/[^\w.]+|\.(?!\w+$)/g, '_')}`;
}

/** A browser refuses a name with a TypeError. */
function orPlain<T>(name: string, create: (name: string) => Promise<T>, plain = plainName): Promise<T> {
  return create(name).catch((error: unknown) =>
    error instanceof TypeError ? create(plain(name)) : Promise.reject(error as Error),
  );
}

/** It writes only into a folder that it makes, so nothing is overwritten. It gives that folder's name. */
export async function writeInto(
  parent: FileSystemDirectoryHandle,
  title: string,
  copies: AsyncIterable<Copy>,
  signal: AbortSignal,
): Promise<string> {
  const root = await orPlain(safeName(title), async (wanted) => {
    let own = wanted;
    for (let count = 2; await holds(parent, own); count++) own = `${wanted} (${count})`;
    return parent.getDirectoryHandle(own, { create: true });
  });
  // Two names must not become one, and a sidecar must keep the name of its picture.
  const give = nameGiver();
  const given = new Map<string, string>();
  const plain = (name: string): string => {
    const [, own, sidecar = ''] = /^(.*?)(\.xmp)?$/s.exec(name) ?? [];
    if (!given.has(own)) given.set(own, give(plainName(own)));
    return `${given.get(own)}${sidecar}`;
  };
  for await (const { folder, name, file } of copies) {
    signal.throwIfAborted();
    const home =
      folder === undefined
        ? root
        : await orPlain(folder, (own) => root.getDirectoryHandle(own, { create: true }), plain);
    const handle = await orPlain(name, (own) => home.getFileHandle(own, { create: true }), plain);
    // eslint-disable-next-line tscompat/tscompat -- Browsers that let the user choose a folder have it.
    await file.stream().pipeTo(await handle.createWritable());
  }
  return root.name;
}
