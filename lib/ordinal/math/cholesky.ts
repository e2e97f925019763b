/** Symmetric positive definite matrices, held row by row, through their factor L with L Lᵀ = the matrix. */

/** It overwrites the lower triangle, the only part that it reads. */
export function cholesky(matrix: Float64Array, size: number): Float64Array {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let left = matrix[i * size + j];
      for (let k = 0; k < j; k++) left -= matrix[i * size + k] * matrix[j * size + k];
      matrix[i * size + j] = i === j ? Math.sqrt(left) : left / matrix[j * size + j];
    }
  }
  return matrix;
}

/** The x with L x = `right`. So x · x is `right` times the inverse matrix times `right`. */
export function solveLower(factor: Float64Array, right: ArrayLike<number>): Float32Array {
  const size = right.length;
  const x = new Float32Array(size);
  for (let i = 0; i < size; i++) {
    let left = right[i];
    for (let k = 0; k < i; k++) left -= factor[i * size + k] * x[k];
    x[i] = left / factor[i * size + i];
  }
  return x;
}

/** The factor of I + Σ weight · v vᵀ. */
export function factorOfSum(size: number, terms: Iterable<readonly [weight: number, v: Float32Array]>): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let i = 0; i < size; i++) matrix[i * size + i] = 1;
  for (const [weight, v] of terms) {
    for (let i = 0; i < size; i++) {
      const scaled = weight * v[i];
      for (let j = 0; j <= i; j++) matrix[i * size + j] += scaled * v[j];
    }
  }
  return cholesky(matrix, size);
}
