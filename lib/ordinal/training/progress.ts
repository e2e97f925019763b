/** Turns each stage's count into a share of the whole run, and the time left. */
import { sum } from '../math/numbers';
import type { CurvePoint, Progress } from '../math/types';
import type { FrozenRole } from './parts';

/** The steps of a run, in order. Each network of the model has its features, and then its head. */
const STEPS = {
  loading: 'loading',
  quickFeatures: 'features',
  quickHead: 'head',
  extraFeatures: 'features',
  extraHead: 'head',
  smallFeatures: 'features',
  smallHead: 'head',
  tuning: 'fine-tuning',
  largeFeatures: 'fine-tuning',
  largeHead: 'fine-tuning',
  tunedFeatures: 'fine-tuning',
  tunedHead: 'calibrating',
  finishing: 'calibrating',
} as const satisfies Record<string, Progress['stage']>;

export type Step = keyof typeof STEPS;
export type Role = 'quick' | FrozenRole | 'tuned';

const REPORT_EVERY_MS = 100;
const PACE_KNOWN_AFTER_MS = 1500;

export class ProgressMeter {
  curve: CurvePoint[] = [];
  backend?: Progress['backend'];
  private work: Partial<Record<Step, number>> = {};
  private last?: { step: Step; at: number; reportedAt: number; done: number; fraction: number };
  /** Work that was really done, and the time that it took. */
  private readonly pace = { work: 0, ms: 0 };

  constructor(private readonly onProgress: (progress: Progress) => void) {}

  /** The work of each step, in passes of one picture through the network. */
  expect(work: Partial<Record<Step, number>>): void {
    this.work = work;
  }

  /** `free` says that the work came from a cache, and so tells nothing of the pace. */
  report(step: Step, done: number, total: number, free = false): void {
    const steps = Object.keys(STEPS) as Step[];
    const workOf = (some: readonly Step[]): number => sum(some.map((each) => this.work[each] ?? 0));
    const workDone = workOf(steps.slice(0, steps.indexOf(step))) + (workOf([step]) * done) / total;
    const { last, pace } = this;
    const now = performance.now();
    // The first report of a step also compiles its shaders, or leaps to a checkpoint.
    if (last?.step === step && step !== 'loading' && !free) {
      pace.work += workDone - last.done;
      pace.ms += now - last.at;
    }
    const fraction = Math.max(last?.fraction ?? 0, workDone / Math.max(1, workOf(steps)));
    const due = last?.step !== step || done === total || now - last.reportedAt >= REPORT_EVERY_MS;
    this.last = { step, at: now, reportedAt: due ? now : last.reportedAt, done: workDone, fraction };
    if (!due) return;
    const known = pace.ms > PACE_KNOWN_AFTER_MS && pace.work > 0;
    const secondsLeft = known ? ((workOf(steps) - workDone) * pace.ms) / pace.work / 1000 : undefined;
    this.onProgress({
      stage: STEPS[step],
      done,
      total,
      fraction,
      secondsLeft,
      curve: this.curve,
      backend: this.backend,
    });
  }
}
