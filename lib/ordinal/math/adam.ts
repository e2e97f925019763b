export const ADAM = { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 } as const;

/** The factor that undoes the moments' start at zero, at step 1, 2, … */
export function adamCorrection(step: number): number {
  return Math.sqrt(1 - ADAM.beta2 ** step) / (1 - ADAM.beta1 ** step);
}

type Vector = Record<number, number>;

/** Updates the moments at `i` with a gradient, and gives the way that the parameter should go down. */
export function adamDirection(
  { first, second }: { first: Vector; second: Vector },
  i: number,
  gradient: number,
): number {
  first[i] += (1 - ADAM.beta1) * (gradient - first[i]);
  second[i] += (1 - ADAM.beta2) * (gradient * gradient - second[i]);
  return first[i] / (Math.sqrt(second[i]) + ADAM.epsilon);
}

/** Adam for a few plain numbers. The function that it returns moves `parameters` in place. */
export function adam(parameters: number[]): (gradient: readonly number[], rate: number) => void {
  const moments = { first: parameters.map(() => 0), second: parameters.map(() => 0) };
  let step = 0;
  return (gradient, rate) => {
    const size = rate * adamCorrection(++step);
    gradient.forEach((value, i) => (parameters[i] -= size * adamDirection(moments, i, value)));
  };
}
