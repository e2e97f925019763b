/** Apart from store.ts, so that a page can clear a workspace without loading Dexie. */

export function workspaceDatabase(name: string): string {
  return `rung-workspace-${name}`;
}

/** Deletes the features and the checkpoint that runs with this `workspace` have kept. */
export function clearWorkspace(name: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.deleteDatabase(workspaceDatabase(name));
    request.onsuccess = () => resolve();
    request.onerror = () => reject(request.error ?? new Error(`The workspace "${name}" could not be deleted.`));
  });
}
