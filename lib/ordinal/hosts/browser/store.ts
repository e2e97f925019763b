/** `StoreHost` in a browser: a database for each workspace. */
import Dexie from 'dexie';
import type { Store } from '../host';
import { workspaceDatabase } from './workspace';

export function downloadsWorkspace(): string {
  return 'rung-downloads';
}

export function openStore(workspace: string): Store {
  const database = new Dexie(workspaceDatabase(workspace), {
    cache: 'disabled',
    chromeTransactionDurability: 'relaxed',
  });
  database.version(1).stores({ features: '', checkpoints: '' });
  return {
    get: (table, keys) => database.table(table).bulkGet([...keys]),
    async put(table, entries) {
      await database.table(table).bulkPut(
        entries.map(([, value]) => value),
        entries.map(([key]) => key),
      );
    },
    async keepOnly(name, prefix) {
      const table = database.table(name);
      if (prefix === undefined) return table.clear();
      await table.where(':id').below(prefix).delete();
      await table.where(':id').above(`${prefix}~`).delete();
    },
    close: () => database.close(),
  };
}
