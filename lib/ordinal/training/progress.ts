/** Turns each stage's count into a share of the whole run, and the time left. */
import { sum } from '../math/numbers';
import type { CurvePoint, Progress } from '../math/types';

/** The parts of a run, in order. Features and head come again after fine-tuning. */
const PARTS = {
  loading: 'loading',
  features: 'features',
  head: 'head',
  tuning: 'fine-tuning',
  tunedFeatures: 'fine-tuning',
  tunedHead: 'calibrating',
  finishing: 'calibrating',
} as const satisfies Record<string, Progress['stage']>;

export type Part = keyof typeof PARTS;

const REPORT_EVERY_MS = 100;
const PACE_KNOWN_AFTER_MS = 1500;

export class ProgressMeter {
  curve: CurvePoint[] = [];
  backend?: Progress['backend'];
  private work: Partial<Record<Part, number>> = {};
  private last?: { part: Part; at: number; reportedAt: number; done: number; fraction: number };
  /** Work that was really done, and the time that it took. */
  private readonly pace = { work: 0, ms: 0 };

  constructor(private readonly onProgress: (progress: Progress) => void) {}

  /** The work of each part, in passes of one picture through the network. */
  expect(work: Partial<Record<Part, number>>): void {
    this.work = work;
  }

  /** `free` says that the step came from a cache, and so tells nothing of the pace. */
  report(part: Part, done: number, total: number, free = false): void {
    const parts = Object.keys(PARTS) as Part[];
    const workOf = (some: readonly Part[]): number => sum(some.map((each) => this.work[each] ?? 0));
    const workDone = workOf(parts.slice(0, parts.indexOf(part))) + (workOf([part]) * done) / total;
    const { last, pace } = this;
    const now = performance.now();
    // The first step of a part also compiles its shaders, or leaps to a checkpoint.
    if (last?.part === part && part !== 'loading' && !free) {
      pace.work += workDone - last.done;
      pace.ms += now - last.at;
    }
    const fraction = Math.max(last?.fraction ?? 0, workDone / Math.max(1, workOf(parts)));
    const due = last?.part !== part || done === total || now - last.reportedAt >= REPORT_EVERY_MS;
    this.last = { part, at: now, reportedAt: due ? now : last.reportedAt, done: workDone, fraction };
    if (!due) return;
    const known = pace.ms > PACE_KNOWN_AFTER_MS && pace.work > 0;
    const secondsLeft = known ? ((workOf(parts) - workDone) * pace.ms) / pace.work / 1000 : undefined;
    this.onProgress({
      stage: PARTS[part],
      done,
      total,
      fraction,
      secondsLeft,
      curve: this.curve,
      backend: this.backend,
    });
  }
}
