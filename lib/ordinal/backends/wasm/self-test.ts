/** Tests each kernel before its first use, so that a first reading waits only for those that it needs. */
import { RungError } from '../../math/errors';
import { FORWARD_KERNELS, TUNING_KERNELS, type KernelName, type Kernels } from '../kernels';
import { passes } from '../self-test/test-kernel';
import type { Tensor } from '../tensors';

type Kernel = (map: Tensor, ...rest: never[]) => unknown;

export function withSelfTest(untested: Omit<Kernels, 'selfTest'>): Kernels {
  const plain: Kernels = { ...untested, selfTest: () => undefined };
  /** By kernel, the most pictures that it has passed with. */
  const passed = new Map<KernelName, number>();

  function test(name: KernelName, pictures: number): void {
    // The same code serves any number of pictures, and two show that it finds each.
    const count = Math.min(pictures, 2);
    if (count <= (passed.get(name) ?? 0)) return;
    if (!passes(plain, name, count)) {
      const way = 'Reload the page, or use another browser';
      throw new RungError('backend', `WASM failed its self-test here (${name} gives wrong numbers). ${way}.`);
    }
    passed.set(name, count);
  }

  function tested(name: KernelName): Kernel {
    const kernel: Kernel = plain[name];
    return (map, ...rest) => {
      test(name, map.shape[0]);
      return kernel(map, ...rest);
    };
  }

  return {
    ...plain,
    ...Object.fromEntries([...FORWARD_KERNELS, ...TUNING_KERNELS].map((name) => [name, tested(name)])),
    selfTest: (names, pictures) => names.forEach((name) => test(name, pictures)),
  };
}
