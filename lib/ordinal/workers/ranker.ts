/** The embedding of a set of pictures, held by a worker that ranks them and picks among them. Pictures are rows. */
import type { Remote } from 'comlink';
import type { Embedding } from '../math/embedding';
import { RungError } from '../math/errors';
import type { RowComparison } from '../math/ranking';
import { DeviceBridge, recovering } from './device';
import type { Api } from './worker';

export class RemoteRanker {
  private worker?: { bridge: DeviceBridge; ready: Promise<void> };
  private readonly ending = new AbortController();

  constructor(private readonly embedding: Embedding) {}

  /** A worker that has failed is replaced. */
  private call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const attempt = async (): Promise<T> => {
      if (!this.worker || this.worker.bridge.closed) {
        const bridge = new DeviceBridge('wasm');
        this.worker = { bridge, ready: bridge.call((api) => api.holdEmbedding(this.embedding)) };
      }
      const { bridge, ready } = this.worker;
      await ready;
      return bridge.call(work);
    };
    return recovering('wasm', attempt, this.ending.signal);
  }

  scores(outcomes: readonly RowComparison[]): Promise<number[]> {
    return this.call((api) => api.scores(outcomes));
  }

  spreads(outcomes: readonly RowComparison[]): Promise<number[]> {
    return this.call((api) => api.spreads(outcomes));
  }

  pickToRate(rated: readonly number[], waiting: readonly number[], seed: number): Promise<number> {
    return this.call((api) => api.pickToRate(rated, waiting, seed));
  }

  dispose(): void {
    this.ending.abort(rankingDisposed());
    this.worker?.bridge.close(rankingDisposed());
  }
}

export function rankingDisposed(): RungError {
  return new RungError('bad-input', 'This ranking has been disposed of. Create it again.');
}
