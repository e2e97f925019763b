/** A TensorFlow.js back end that holds each tensor in the memory of our SIMD module (simd/), in its own order. */
import { DeviceFault } from '../../math/errors';
import { instantiate } from '../../hosts/wasm';
import { KernelBackend, tensorOf, type Tensor } from '../tensors';

export const FLOAT = 4;

type Routine =
  | 'adam'
  | 'addDepthwiseWeightGradient'
  | 'addEnlarged'
  | 'addPointwiseInputGradient'
  | 'depthwise'
  | 'free'
  | 'gatherWindows'
  | 'halve'
  | 'pointwise'
  | 'pointwiseWeightGradient'
  | 'putMeans'
  | 'depthwiseInputGradient'
  | 'meansInputGradient'
  | 'widen';

type Simd = Record<Routine, (...parameters: number[]) => void> & {
  allocate(bytes: number): number;
  readonly memory: WebAssembly.Memory;
};

export class HeapBackend extends KernelBackend {
  private readonly addresses = new Map<object, number>();

  constructor(readonly simd: Simd) {
    super();
  }

  allocate<T extends Tensor>(shape: number[]): T {
    const dataId = {};
    try {
      this.addresses.set(dataId, this.simd.allocate(shape.reduce((bytes, side) => bytes * side, FLOAT)) >>> 0);
    } catch (cause) {
      throw new DeviceFault('memory', 'WebAssembly ran out of memory', { cause });
    }
    return tensorOf(this, dataId, shape);
  }

  addressOf({ dataId }: Tensor): number {
    return this.addresses.get(dataId) as number;
  }

  /** The view dies when the memory grows. */
  view(tensor: Tensor): Float32Array {
    return new Float32Array(this.simd.memory.buffer, this.addressOf(tensor), tensor.size);
  }

  override disposeData(dataId: object): boolean {
    this.simd.free(this.addresses.get(dataId) as number);
    return this.addresses.delete(dataId);
  }
}

/** `folder` is the address of the binaries. */
export async function openHeap(folder: string): Promise<HeapBackend | undefined> {
  const open = async (name: string): Promise<HeapBackend> =>
    new HeapBackend((await instantiate(folder + name)).exports as unknown as Simd);
  // Fused multiply-add is a third faster, and a browser without it refuses that module.
  return open('kernels-fused.wasm')
    .catch(() => open('kernels.wasm'))
    .catch(() => undefined);
}
