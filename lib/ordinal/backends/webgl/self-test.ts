/**
 * A driver compiles each variant of a shader by itself, so each can be wrong by itself. Compiling them all would take
 * many times as long as a first reading, so each is tested just before its first use.
 */
import type { KernelName, Kernels } from '../kernels';
import { passes } from '../self-test/test-kernel';
import { tidy } from '../tensors';
import { selfTestFault } from './faults';
import type { Variant } from './programs';
import type { Textures } from './textures';

/** By layers, the pictures of a test. A batch has enough to lie one below the other, and to leave one place empty. */
const PICTURES: Record<number, number> = { 1: 1, 2: 2, 4: 11, 8: 15 };
/** In texels: narrow enough to fold the cases' maps, and not all alike. */
const FOLDED_WIDTH = 5;

/** The function that it returns throws unless the variant gives the known values. */
export function selfTestOf(kernels: Kernels, textures: Textures): (name: KernelName, variant: Variant) => void {
  const passed = new Set<string>();
  let testing = false;
  return (name, { layers, folded }) => {
    const key = `${name} ${layers} ${folded}`;
    if (testing || passed.has(key)) return;
    const test = (): boolean => passes(kernels, name, PICTURES[layers]);
    testing = true;
    try {
      if (!(folded ? textures.foldingAt(FOLDED_WIDTH, test) : test()))
        throw selfTestFault(`${name} gives wrong numbers`);
      passed.add(key);
    } finally {
      testing = false;
    }
  };
}

/**
 * Real work reads through a buffer and a fence, which a driver can get wrong by itself, and the kernels' tests cannot
 * wait for. So the first such read of a texture with so many layers comes with one of known numbers.
 */
export function testedRead(read: Kernels['read'], textures: Textures): Kernels['read'] {
  const tests = new Map<number, Promise<boolean>>();
  async function test(layers: number): Promise<boolean> {
    const known = new Float32Array(layers * 3 * 8).map((_, i) => Math.sin(i + 1));
    const found = await tidy(() => read(textures.upload(known, [layers, 3, 8])));
    return known.every((value, i) => found[i] === value);
  }
  return async (tensor) => {
    const { layers } = textures.textureOf(tensor);
    if (!tests.has(layers)) tests.set(layers, test(layers));
    const [passed, values] = await Promise.all([tests.get(layers), read(tensor)]);
    if (!passed) throw selfTestFault('reading back gives wrong numbers');
    return values;
  };
}
