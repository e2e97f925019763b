/** `StoreHost` under Node: a folder for each workspace, and a file for each key. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import envPaths from 'env-paths';
import type { Store, Table } from '../host';

const PREFIX_LENGTH = 16;

/** The ending keeps `clearWorkspace` from a folder that is not ours. */
export function workspaceFolder(workspace: string): string {
  return resolve(`${workspace}.workspace`);
}

export function downloadsWorkspace(): string {
  return join(envPaths('rung', { suffix: '' }).cache, 'downloads');
}

export function openStore(workspace: string): Store {
  const folder = workspaceFolder(workspace);
  const pathOf = (table: Table, key: string): string =>
    join(
      folder,
      table,
      `${key.slice(0, PREFIX_LENGTH).replace(/\W/g, '_')}-${createHash('sha256').update(key).digest('hex')}`,
    );
  return {
    // A file that is missing or damaged only has to be computed again. A copy has a buffer to itself.
    get: (table, keys) =>
      Promise.all(
        keys.map((key) =>
          readFile(pathOf(table, key))
            .then((bytes): unknown => structuredClone(deserialize(bytes)))
            .catch(() => undefined),
        ),
      ),
    async put(table, entries) {
      await mkdir(join(folder, table), { recursive: true });
      for (const [key, value] of entries) {
        const draft = join(folder, table, `draft-${randomUUID()}`);
        await writeFile(draft, serialize(value));
        await rename(draft, pathOf(table, key));
      }
    },
    async keepOnly(table, prefix) {
      const names = await readdir(join(folder, table)).catch(() => []);
      for (const name of names) {
        if (!prefix || !name.startsWith(prefix.slice(0, PREFIX_LENGTH)))
          await rm(join(folder, table, name), { force: true });
      }
    },
    close: () => undefined,
  };
}
