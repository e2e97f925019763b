/** The plain tensor operations that a transformer is written in. TensorFlow.js runs them, and each export writes them. */
import type { Weight } from './weights';

/** Shapes broadcast, and one side of a new shape may be −1. */
export interface Operations<T> {
  constant(weight: Weight): T;
  add(one: T, other: T): T;
  subtract(one: T, other: T): T;
  multiply(one: T, other: T): T;
  /** The matrix product of two matrices, or of two stacks of as many. */
  product(one: T, other: T): T;
  reshape(tensor: T, shape: readonly number[]): T;
  transpose(tensor: T, order: readonly number[]): T;
  /** The axis stays, with a length of 1. */
  mean(tensor: T, axis: number): T;
  inverseRoot(tensor: T): T;
  erf(tensor: T): T;
  /** Along the last axis. */
  softmax(tensor: T): T;
  /** Takes `count` rows of [pictures, rows, columns], from `start` on. */
  rows(tensor: T, start: number, count: number): T;
  /** Puts a row of zeros before the rows of [pictures, rows, columns]. */
  withZeroRow(tensor: T): T;
  /** Matrices side by side. */
  join(matrices: readonly T[]): T;
  /** The same as calling `work`. Where operations take memory, all but that of its result is freed. */
  scoped(work: () => T): T;
}
