/** Work that parts by picture, spread over workers. */
import { cores } from '#host';
import { refuse } from '../math/errors';
import { pause } from './pause';

/** A worker gets its next task before it has finished the last, so that it decodes one while it computes the other. */
const TASKS_A_WORKER = 2;
/** How far the work may run ahead of one slow picture, in tasks for each worker. */
const AHEAD = 16;
const MOST_JOBS = 256;

export function checkJobs(jobs: number = cores()): number {
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_JOBS) return jobs;
  refuse(`"jobs" is ${jobs}. Choose a whole number from 1 to ${MOST_JOBS}.`);
}

export interface Growth<Worker> {
  /** The most workers, the first included. */
  readonly jobs: number;
  /** Another worker is worth its start once this many tasks have come for each that runs. */
  readonly tasksEach: number;
  open(): Promise<Worker>;
}

/** Hands each task to the first worker that has time for it, and opens more workers as the work grows. */
export class Pool<Worker> {
  private readonly free: Worker[] = [];
  private readonly waiting: ((worker: Worker) => void)[] = [];
  private workers = 1;
  private tasks = 0;
  private closed = false;

  constructor(
    private readonly first: Worker,
    private readonly growth: Growth<Worker>,
  ) {
    this.add(first);
  }

  private add(worker: Worker): void {
    for (let task = 0; task < TASKS_A_WORKER; task++) this.release(worker);
  }

  private release(worker: Worker): void {
    const next = this.waiting.shift();
    if (next) next(worker);
    else this.free.push(worker);
  }

  async run<T>(task: (worker: Worker) => Promise<T>): Promise<T> {
    const { jobs, tasksEach, open } = this.growth;
    if (!this.closed && this.workers < Math.min(jobs, ++this.tasks / tasksEach)) {
      this.workers++;
      // If it fails to open, the others do its share.
      open().then(
        (worker) => this.add(worker),
        () => undefined,
      );
    }
    const worker = this.free.shift() ?? (await new Promise<Worker>((start) => this.waiting.push(start)));
    // The first worker is this thread. Without a pause between its tasks, it would never hear from the others.
    if (worker === this.first && this.workers > 1) await pause();
    try {
      if (this.closed) throw new Error('The pool is closed');
      return await task(worker);
    } finally {
      this.release(worker);
    }
  }

  /** Tasks that have not begun are rejected. The workers are their opener's to end. */
  close(): void {
    this.closed = true;
  }
}

/**
 * The results of `work`, in the order of the items. It takes only a few items ahead, so its memory stays flat, and a
 * result never waits for an item that is slow to come.
 */
export function inOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  jobs: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const source = (async function* () {
    yield* items;
  })();
  const start = (): Promise<{ result: Result } | undefined> => {
    const task = source.next().then(async ({ done, value }) => (done ? undefined : { result: await work(value) }));
    // Its failure is thrown when its turn comes.
    task.catch(() => undefined);
    return task;
  };
  return (async function* () {
    const started = Array.from({ length: AHEAD * jobs }, start);
    try {
      for (let next = await started.shift(); next; next = await started.shift()) {
        started.push(start());
        yield next.result;
      }
    } finally {
      source.return().catch(() => undefined);
    }
  })();
}
