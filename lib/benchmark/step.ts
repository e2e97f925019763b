/** Times a fine-tuning step, and counts what it asks of WebGL. A thread can do this once, as it has one back end. */
import { ourTrainer, tfjsTrainer } from './trainers';

/** The timed steps are as many as fit in about this long, within these bounds. */
const TIMED = { ms: 10_000, fewest: 2, most: 50 };

export type TrainerName = 'webgl' | 'wasm' | 'stock';

export interface StepFigures {
  readonly ms: number;
  /** With the compiling of its shaders. */
  readonly firstMs: number;
  /** For each step. */
  readonly draws: number;
  readonly reads: number;
  /** The number of shaders that were compiled, over all the steps. */
  readonly shaders: number;
}

/** Counts the calls of some WebGL methods from now on. */
function counter(...names: ('drawArrays' | 'drawElements' | 'linkProgram' | 'readPixels')[]): { calls: number } {
  const count = { calls: 0 };
  if (typeof WebGL2RenderingContext === 'undefined') return count;
  const methods = WebGL2RenderingContext.prototype as unknown as Record<string, (...all: unknown[]) => unknown>;
  for (const name of names) {
    const original = methods[name];
    methods[name] = function (...all): unknown {
      count.calls++;
      return original.apply(this, all);
    };
  }
  return count;
}

/** `assets` is the address of the built site. */
export async function measureStep(name: TrainerName, assets = '/'): Promise<StepFigures> {
  const shaders = counter('linkProgram');
  const train = await (name === 'stock' ? tfjsTrainer() : ourTrainer(name, assets));
  const time = async (steps: number): Promise<number> => {
    const started = performance.now();
    await train(steps);
    return (performance.now() - started) / steps;
  };
  const firstMs = await time(1);
  const steps = Math.min(TIMED.most, Math.max(TIMED.fewest, Math.round(TIMED.ms / (await time(1)))));
  const draws = counter('drawArrays', 'drawElements');
  const reads = counter('readPixels');
  const ms = await time(steps);
  return {
    ms,
    firstMs,
    draws: Math.floor(draws.calls / steps),
    reads: Math.floor(reads.calls / steps),
    shaders: shaders.calls,
  };
}
