/** Holds decoded pictures open in bounded memory. A small file can unpack to hundreds of megabytes. */
import { withSlots } from '#host/worker';

/** Pictures are open side by side up to this many pixels in all. A larger one is open alone. */
const MOST_PIXELS = 26_000_000;
/** Workers share that in so many equal parts. A picture far smaller than one is not worth asking the others about. */
const SLOTS = 8;
const SMALL_PICTURE = 1_000_000;

let open = 0;
const waiting: { pixels: number; start: () => void }[] = [];

function admit(): void {
  while (waiting.length > 0 && (open === 0 || open + waiting[0].pixels <= MOST_PIXELS)) {
    const [{ pixels, start }] = waiting.splice(0, 1);
    open += pixels;
    start();
  }
}

export async function withinMemoryBudget<T>(pixels: number, work: () => Promise<T>): Promise<T> {
  await new Promise<void>((start) => {
    waiting.push({ pixels, start });
    admit();
  });
  try {
    return await work();
  } finally {
    open -= pixels;
    admit();
  }
}

/** The same budget among all the workers, for a picture that is decoded whole. */
export function withinSharedBudget<T>(pixels: number, work: () => Promise<T>): Promise<T> {
  if (pixels <= SMALL_PICTURE) return work();
  return withSlots(Math.min(SLOTS, Math.ceil((SLOTS * pixels) / MOST_PIXELS)), SLOTS, work);
}
