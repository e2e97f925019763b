/** The studio's entry to the library: projects in IndexedDB. It is apart from index.ts to keep it out of the SDK. */
export * from './core/project';
export { listSavedModels, type SavedModel } from './store/runs';
