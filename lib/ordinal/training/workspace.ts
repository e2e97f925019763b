/** What a run can keep for the next: features and a checkpoint. It is only a cache, so losing it loses only time. */
import Dexie, { type Table } from 'dexie';
import { messageOf } from '../math/errors';
import { workspaceDatabase } from '../hosts/browser/workspace-name';

export class Workspace {
  /** Why storage failed, if it did. The run goes on without it. */
  failure?: string;
  private readonly database: Dexie;
  private readonly features: Table<Float32Array, string>;
  private readonly checkpoints: Table<unknown, string>;

  /** `signature` names all that the features depend on, besides the picture. */
  constructor(
    name: string,
    private readonly signature: string,
  ) {
    this.database = new Dexie(workspaceDatabase(name), { cache: 'disabled', chromeTransactionDurability: 'relaxed' });
    this.database.version(1).stores({ features: '', checkpoints: '' });
    this.features = this.database.table('features');
    this.checkpoints = this.database.table('checkpoints');
  }

  private async attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      this.failure ??= messageOf(error);
      return undefined;
    }
  }

  getFeatures(hashes: readonly string[]): Promise<(Float32Array | undefined)[] | undefined> {
    return this.attempt(() => this.features.bulkGet(hashes.map((hash) => `${this.signature} ${hash}`)));
  }

  async putFeatures(entries: readonly { hash: string; features: Float32Array }[]): Promise<void> {
    if (this.failure || entries.length === 0) return;
    const keys = entries.map(({ hash }) => `${this.signature} ${hash}`);
    await this.attempt(() =>
      this.features.bulkPut(
        entries.map(({ features }) => features),
        keys,
      ),
    );
  }

  /** Features take 29 kB a picture, so only those of the latest settings are kept. */
  async dropOtherFeatures(): Promise<void> {
    await this.attempt(async () => {
      await this.features.where(':id').below(this.signature).delete();
      await this.features.where(':id').above(`${this.signature}~`).delete();
    });
  }

  /** `run` names the samples and the settings. */
  getCheckpoint<T>(run: string): Promise<T | undefined> {
    return this.attempt(() => this.checkpoints.get(run) as Promise<T | undefined>);
  }

  async putCheckpoint(run: string, checkpoint: unknown): Promise<void> {
    await this.attempt(() =>
      this.database.transaction('rw', this.checkpoints, async () => {
        await this.checkpoints.clear();
        await this.checkpoints.put(checkpoint, run);
      }),
    );
  }

  async clearCheckpoints(): Promise<void> {
    await this.attempt(() => this.checkpoints.clear());
  }

  close(): void {
    this.database.close();
  }
}

/** Frees the room of a finished run's checkpoint, and keeps the features. */
export async function dropCheckpoint(name: string): Promise<void> {
  const workspace = new Workspace(name, '');
  await workspace.clearCheckpoints();
  workspace.close();
}
