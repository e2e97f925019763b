/** Distances along a scale, which the engine counts in levels, in the user's own terms. */
import type { CurvePoint, Scale } from '../math/types';
import { withUnit } from './amounts';
import { showsNumbers } from './answer-text';

/** The distance from one level to the next. */
export interface Step {
  readonly size: number;
  /** Absent where the scale's numbers have none. */
  readonly unit?: string;
}

/** `{ size: 5, unit: 'years' }` for the levels 20, 25 and 30 years. Where the distance varies, it counts bands or levels. */
export function stepOf(scale: Scale): Step {
  const values = scale.levels.map(({ value }) => value ?? NaN);
  const size = (values[values.length - 1] - values[0]) / (values.length - 1);
  const isEven = values.every((value, level) => Math.abs((value - values[0]) / size - level) < 1e-3);
  if (values.length > 1 && isEven && showsNumbers(scale))
    return { size: Math.abs(size), unit: scale.unit || undefined };
  return { size: 1, unit: scale.unit ? 'bands' : 'levels' };
}

/** Such as `1 level` or `5 years`. */
export function stepText({ size, unit }: Step): string {
  return withUnit(size.toLocaleString('en', { maximumSignificantDigits: 4 }), unit);
}

/** `namedInUnit('Mean error', 'years')` is `Mean error, in years`. */
export function namedInUnit(name: string, unit: string | undefined): string {
  return unit ? `${name}, in ${unit}` : name;
}

/** A fine-tuning's errors in the unit of the scale's step. */
export function curveInUnit(curve: readonly CurvePoint[], scale: Scale): { curve: CurvePoint[]; unit?: string } {
  const { size, unit } = stepOf(scale);
  return {
    curve: curve.map(({ epoch, training, validation }) => ({
      epoch,
      training: training && size * training,
      validation: size * validation,
    })),
    unit,
  };
}
