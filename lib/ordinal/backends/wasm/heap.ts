/** Holds each tensor in the memory of our SIMD module (simd/), in its own order. */
import { DeviceFault } from '../../math/errors';
import { instantiate } from '../../hosts/wasm';
import { Tensor } from '../tensors';

export const FLOAT = 4;

type Routine =
  | 'adam'
  | 'addDepthwiseWeightGradient'
  | 'upsampleAdd'
  | 'addPointwiseInputGradient'
  | 'depthwise'
  | 'free'
  | 'gatherWindows'
  | 'maxPool'
  | 'pointwise'
  | 'pointwiseWeightGradient'
  | 'globalAveragePool'
  | 'squaredDeviations'
  | 'depthwiseInputGradient'
  | 'poolInputGradient'
  | 'widen';

type Simd = Record<Routine, (...parameters: number[]) => void> & {
  allocate(bytes: number): number;
  readonly memory: WebAssembly.Memory;
};

export class Heap {
  constructor(readonly simd: Simd) {}

  allocate(shape: readonly number[]): Tensor {
    try {
      const address = this.simd.allocate(shape.reduce((bytes, side) => bytes * side, FLOAT)) >>> 0;
      return new Tensor(shape, address, () => this.simd.free(address));
    } catch (cause) {
      throw new DeviceFault('memory', 'WebAssembly ran out of memory', { cause });
    }
  }

  addressOf({ place }: Tensor): number {
    return place as number;
  }

  /** The view dies when the memory grows. */
  view(tensor: Tensor): Float32Array {
    return new Float32Array(this.simd.memory.buffer, this.addressOf(tensor), tensor.size);
  }
}

/** `folder` is the address of the binaries. */
export async function openHeap(folder: string): Promise<Heap | undefined> {
  const open = async (name: string): Promise<Heap> =>
    new Heap((await instantiate(folder + name)).exports as unknown as Simd);
  // Fused multiply-add is a third faster, and a browser without it refuses that module.
  return open('kernels-fused.wasm')
    .catch(() => open('kernels.wasm'))
    .catch(() => undefined);
}
