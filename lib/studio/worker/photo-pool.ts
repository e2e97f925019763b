/** Photos take long to decode, so an import spreads them over a worker for each core. */
import { Bridge, cores } from '../../ordinal/embedding';
import type { Named, Prepared, StudioApi } from './studio-worker';

/** A file of this many bytes is worth a message of its own. */
const PHOTO_BYTES = 300_000;
/** No photo is begun after this long, so that what is done gets saved and shown. */
const BATCH_MS = 600;
/** A worker keeps the memory of its largest photo, so it ends once the batches have stopped coming. */
const IDLE_MS = 3000;

type Prepare = (pictures: Named[]) => Promise<Prepared[]>;

const helpers: Bridge<StudioApi>[] = [];
let ending: ReturnType<typeof setTimeout> | undefined;

function endHelpers(): void {
  for (const helper of helpers.splice(0)) helper.close();
}

/** As `prepare`, which also takes over from a helper that fails. */
export async function prepareOnPool(pictures: Named[], prepare: Prepare): Promise<Prepared[]> {
  const firstSmall = pictures.findIndex(({ image }) => image.size < PHOTO_BYTES);
  const photos = firstSmall < 0 ? pictures.length : firstSmall;
  const workers = Math.min(cores(), photos);
  if (workers < 2) return prepare(pictures);

  clearTimeout(ending);
  while (helpers.length < workers - 1) helpers.push(new Bridge('studio-worker'));
  const helping = helpers.slice(0, workers - 1).map(
    (helper): Prepare =>
      (some) =>
        helper.call((api) => api.prepare(some)).catch(() => prepare(some)),
  );
  const deadline = performance.now() + BATCH_MS;
  const prepared: Prepared[] = [];
  let next = 0;
  async function work(worker: Prepare): Promise<void> {
    do {
      const own = next++;
      [prepared[own]] = await worker([pictures[own]]);
    } while (next < photos && performance.now() < deadline);
  }
  try {
    await Promise.all([prepare, ...helping].map(work));
    return prepared;
  } finally {
    clearTimeout(ending);
    ending = setTimeout(endHelpers, IDLE_MS);
  }
}
