import { clamp, mean, range } from '../../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../../lib/ordinal/math/random';
import { readRows } from './data';
import { firstSamples, rung } from './rung';

export interface Result {
  /** The share of the moved labels that are among the worst tenth of the errors. */
  readonly caught: number;
  /** The share of each set's val.zip that is flagged as unfamiliar. */
  readonly flagged: Record<string, number>;
}

export async function measureTrust(backend: 'webgl' | 'wasm'): Promise<Result> {
  const { samples, scale } = await firstSamples('avocado', Infinity);
  const options = { scale, backend, effort: 'quick', workspace: 'bench' } as const;
  const levels = range(scale.levels.length);
  const random = seeded(1);
  const moved = new Set(shuffled(range(samples.length), random).slice(0, 0.05 * samples.length));
  const spoilt = samples.map((sample, i) => {
    const [level] = shuffled(
      levels.filter((other) => Math.abs(other - sample.level) >= 2),
      random,
    );
    return moved.has(i) ? { ...sample, level } : sample;
  });
  const { details } = await rung.train({ ...options, samples: spoilt });
  const error = (i: number): number =>
    Math.abs(clamp(details?.scores[i]?.score ?? NaN, 0, levels.length - 1) - spoilt[i].level);
  const worst = range(samples.length)
    .sort((a, b) => error(b) - error(a))
    .slice(0, 0.1 * samples.length);

  const model = await rung.train({ ...options, samples });
  const flagged: Record<string, number> = {};
  for (const set of ['coffee', 'avocado']) {
    const flags: number[] = [];
    for (const { image } of await readRows(`${set}/val.zip`))
      flags.push(Number((await model.predict(image)).novelty > 1));
    flagged[set] = mean(flags);
  }
  return { caught: worst.filter((i) => moved.has(i)).length / moved.size, flagged };
}
