/** A tracker as its caller holds it. What it remembers of the frames is in its model's worker. */
import type { Remote } from 'comlink';
import type { Picture, Tracker } from '../api';
import type { SentPicture } from '../hosts/host';
import { RungError } from '../math/errors';
import type { Api } from './worker';

/** A model's number in its worker, and its ways of calling that worker. */
export interface ModelLink {
  readonly id: number;
  readonly disposed: boolean;
  callWithPicture<T>(
    picture: Picture,
    work: (api: Remote<Api>, sent: SentPicture) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T>;
  free(work: (api: Remote<Api>) => Promise<void>): void;
}

function forget({ id, free }: ModelLink, stream: number): void {
  free((api) => api.forget(id, stream));
}

let lastStream = 0;
const dropped = new FinalizationRegistry<Parameters<typeof forget>>((tracker) => forget(...tracker));

export function trackerOf(model: ModelLink): Tracker {
  const stream = ++lastStream;
  let disposed = false;
  const follow = (api: Remote<Api>, sent: SentPicture): ReturnType<Api['follow']> => {
    if (disposed) throw new RungError('bad-input', 'This tracker has been disposed of. Make another with track().');
    return api.follow(model.id, stream, sent);
  };
  // The object can go while its `next` is kept, or while a call is under way. Both of those hold `follow`.
  dropped.register(follow, [model, stream]);
  return {
    next: (frame, options) => model.callWithPicture(frame, follow, options?.signal),
    dispose() {
      disposed = true;
      forget(model, stream);
    },
  };
}
