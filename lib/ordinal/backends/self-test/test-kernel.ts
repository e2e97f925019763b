/** Holds a kernel to known values, since a faulty driver gives wrong numbers and no error. */
import type { KernelName, Kernels } from '../kernels';
import { tidy } from '../tensors';
import { casesOn } from './cases';

/** The error allowed, as a share of 1 + the expected number's size. Sound devices err by about a hundredth of it, and GPUs differ in how they round. */
const TOLERANCE = 2e-4;

/** The largest error of a kernel's cases on so many pictures. It is NaN if any number is. */
export function kernelError(kernels: Kernels, name: KernelName, pictures: number): number {
  return tidy(() => {
    let largest = 0;
    for (const [tensor, expected] of casesOn(kernels, pictures)[name]()) {
      const found = kernels.readBlocking(tensor);
      expected.forEach((value, i) => (largest = Math.max(largest, Math.abs(found[i] - value) / (1 + Math.abs(value)))));
    }
    return largest;
  });
}

export function passes(kernels: Kernels, name: KernelName, pictures: number): boolean {
  return kernelError(kernels, name, pictures) <= TOLERANCE;
}
