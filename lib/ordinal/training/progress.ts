/** Turns each stage's count into a share of the whole run, and the time left. */
import { sum } from '../math/numbers';
import type { CurvePoint, Progress } from '../math/types';

/** A stretch of a run. Its work is in passes of one picture through MobileNetV2 at 128 × 128. */
export interface Phase {
  readonly stage: Progress['stage'];
  readonly work: number;
}

export const LOADING: Phase = { stage: 'loading', work: 0 };
export const FINISHING: Phase = { stage: 'calibrating', work: 0 };

const REPORT_EVERY_MS = 100;
const PACE_KNOWN_AFTER_MS = 1500;

export class ProgressMeter {
  curve: CurvePoint[] = [];
  private phases: readonly Phase[] = [LOADING];
  private last?: { phase: Phase; at: number; reportedAt: number; done: number; fraction: number };
  /** Work that was really done, and the time that it took. */
  private readonly pace = { work: 0, ms: 0 };

  constructor(
    private readonly backend: Progress['backend'],
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  /** The phases between loading and finishing, in order. */
  expect(phases: readonly Phase[]): void {
    this.phases = [LOADING, ...phases, FINISHING];
  }

  /** `free` says that the work came from a cache, and so tells nothing of the pace. */
  report(phase: Phase, done: number, total: number, free = false): void {
    const { phases, last, pace, curve, backend } = this;
    const works = phases.map(({ work }) => work);
    const workDone = sum(works.slice(0, phases.indexOf(phase))) + (phase.work * done) / total;
    const now = performance.now();
    // The first report of a phase also compiles its shaders, or leaps to a checkpoint.
    if (last?.phase === phase && phase !== LOADING && !free) {
      pace.work += workDone - last.done;
      pace.ms += now - last.at;
    }
    const fraction = Math.max(last?.fraction ?? 0, workDone / Math.max(1, sum(works)));
    const due = last?.phase !== phase || done === total || now - last.reportedAt >= REPORT_EVERY_MS;
    this.last = { phase, at: now, reportedAt: due ? now : last.reportedAt, done: workDone, fraction };
    if (!due) return;
    const known = pace.ms > PACE_KNOWN_AFTER_MS && pace.work > 0;
    const secondsLeft = known ? ((sum(works) - workDone) * pace.ms) / pace.work / 1000 : undefined;
    this.onProgress({ stage: phase.stage, done, total, fraction, secondsLeft, curve, backend });
  }
}
