/** What is kept between runs: features, a checkpoint and downloads. It is only a cache, so losing it loses only time. */
import { openStore } from '#host/store';
import type { Store } from '../hosts/host';

/** Names the features of pictures without their mirror images. */
export const UNMIRRORED = 'unmirrored';

export type FeatureStore = Pick<Workspace, 'getFeatures' | 'putFeatures'>;

/** The vectors that the cache holds under the keys, and those that `compute` gives for the rest. */
export async function cached<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  compute: (missing: Item[]) => Promise<Float32Array[]>,
  cache?: FeatureStore,
): Promise<Float32Array[]> {
  const known = await cache?.getFeatures(items.map(keyOf));
  const missing = items.filter((_, i) => !known?.[i]);
  const computed = missing.length > 0 ? await compute(missing) : [];
  await cache?.putFeatures(missing.map((item, i) => ({ hash: keyOf(item), features: computed[i] })));
  return items.map((item, i) => known?.[i] ?? computed[missing.indexOf(item)]);
}

export class Workspace {
  /** Why storage failed, if it did. The run goes on without it. */
  failure?: string;
  private readonly store: Store;

  /** `signature` names all that the features depend on, besides the picture. */
  constructor(
    name: string,
    private readonly signature: string,
  ) {
    this.store = openStore(name);
  }

  private async attempt<T>(action: (store: Store) => Promise<T>): Promise<T | undefined> {
    try {
      return await action(this.store);
    } catch (error) {
      // The message may hold a path, and the note goes into the model's file.
      const { code, name = 'an unknown error' } = error as { code?: unknown; name?: string };
      this.failure ??= typeof code === 'string' ? code : name;
      return undefined;
    }
  }

  getFeatures(hashes: readonly string[]): Promise<(Float32Array | undefined)[] | undefined> {
    const keys = hashes.map((hash) => `${this.signature} ${hash}`);
    return this.attempt((store) => store.get('features', keys) as Promise<(Float32Array | undefined)[]>);
  }

  async putFeatures(entries: readonly { hash: string; features: Float32Array }[]): Promise<void> {
    if (this.failure || entries.length === 0) return;
    const keyed = entries.map(({ hash, features }) => [`${this.signature} ${hash}`, features] as const);
    await this.attempt((store) => store.put('features', keyed));
  }

  /** For other features of the same pictures, which are kept and dropped with these. */
  within(signature: string): FeatureStore {
    return {
      getFeatures: (hashes) => this.getFeatures(hashes.map((hash) => `${signature} ${hash}`)),
      putFeatures: (entries) =>
        this.putFeatures(entries.map((entry) => ({ ...entry, hash: `${signature} ${entry.hash}` }))),
    };
  }

  /** Features take 29 kB a picture and a network, so only those of the latest settings are kept. */
  async dropOtherFeatures(): Promise<void> {
    await this.attempt((store) => store.keepOnly('features', this.signature));
  }

  /** `run` names the samples and the settings. */
  getCheckpoint<T>(run: string): Promise<T | undefined> {
    return this.attempt(async (store) => (await store.get('checkpoints', [run]))[0] as T | undefined);
  }

  async putCheckpoint(run: string, checkpoint: unknown): Promise<void> {
    await this.attempt(async (store) => {
      await store.keepOnly('checkpoints', run);
      await store.put('checkpoints', [[run, checkpoint]]);
    });
  }

  getDownload(url: string): Promise<ArrayBuffer | undefined> {
    return this.getCheckpoint(url);
  }

  async putDownload(url: string, bytes: ArrayBuffer): Promise<void> {
    await this.attempt((store) => store.put('checkpoints', [[url, bytes]]));
  }

  async clearCheckpoints(): Promise<void> {
    await this.attempt((store) => store.keepOnly('checkpoints'));
  }

  close(): void {
    this.store.close();
  }
}

/** Frees the storage of a finished run's checkpoint, and keeps the features. */
export async function dropCheckpoint(name: string): Promise<void> {
  const workspace = new Workspace(name, '');
  await workspace.clearCheckpoints();
  workspace.close();
}
