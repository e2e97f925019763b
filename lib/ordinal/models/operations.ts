/** The plain tensor operations that a transformer is written in. TensorFlow.js runs them, and each export writes them. */
import type { Weight } from './weights';

/** Shapes broadcast, and one side of a new shape may be −1. */
export interface Operations<T> {
  constant(weight: Weight): T;
  add(one: T, other: T): T;
  subtract(one: T, other: T): T;
  multiply(one: T, other: T): T;
  /** Of two matrices, or of two stacks of as many. */
  product(one: T, other: T): T;
  reshape(tensor: T, shape: readonly number[]): T;
  transpose(tensor: T, order: readonly number[]): T;
  /** The axis stays, with a length of 1. */
  mean(tensor: T, axis: number): T;
  inverseRoot(tensor: T): T;
  erf(tensor: T): T;
  /** Along the last axis. */
  softmax(tensor: T): T;
  /** Of [pictures, rows, columns]: so many rows from `start` on. */
  rows(tensor: T, start: number, count: number): T;
  /** Of [pictures, rows, columns]: the same, after a first row of zeros. */
  withZeroRow(tensor: T): T;
  /** Matrices side by side. */
  join(matrices: readonly T[]): T;
  /** The same as calling `work`. Where operations take memory, all but that of its result is freed. */
  scoped(work: () => T): T;
}
