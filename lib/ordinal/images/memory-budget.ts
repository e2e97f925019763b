/** Holds decoded pictures open in bounded memory. A small file can unpack to hundreds of megabytes. */

/** Pictures are open side by side up to this many pixels in all. A larger one is open alone. */
const MOST_PIXELS = 26_000_000;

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
