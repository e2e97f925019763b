/** The kernels on the CPU. This side allocates tensors and finds their addresses, and simd/ does the arithmetic. */
import { instantiate } from '../../hosts/wasm';
import { ADAM } from '../../math/adam';
import { DeviceFault } from '../../math/errors';
import { paddingBefore } from '../../math/numbers';
import { RELU6, shapeAfter, sidesOf, type AdamStep, type Kernels } from '../kernels';
import { Tensor, tidy } from '../tensors';
import { withSelfTest } from './self-test';

const FLOAT = 4;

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

/** `folder` is the address of the binaries. */
async function openSimd(folder: string): Promise<Simd | undefined> {
  const open = async (name: string): Promise<Simd> => (await instantiate(folder + name)).exports as unknown as Simd;
  // Fused multiply-add is a third faster, and a browser without it refuses that module.
  return open('kernels-fused.wasm')
    .catch(() => open('kernels.wasm'))
    .catch(() => undefined);
}

/** The maps of so many pictures stay in the CPU's cache. */
const BATCH_SIZE = 4;
/** In floats: the product's panel, and a pixel of zeros as deep as any map. */
const SCRATCH = { panel: 2048, zeros: 1024 };

function pixelsOf({ shape }: Tensor): number {
  return shape[0] * shape[1] * shape[2];
}

/** Each tensor lies in the memory of our SIMD module, in its own order. */
function kernelsOn(simd: Simd, folder: string): Omit<Kernels, 'selfTest'> {
  function allocate(shape: readonly number[]): Tensor {
    try {
      const address = simd.allocate(shape.reduce((bytes, side) => bytes * side, FLOAT)) >>> 0;
      return new Tensor(shape, address, () => simd.free(address));
    } catch (cause) {
      throw new DeviceFault('memory', 'WebAssembly ran out of memory', { cause });
    }
  }
  /** The view dies when the memory grows. */
  const view = (tensor: Tensor): Float32Array => new Float32Array(simd.memory.buffer, at(tensor), tensor.size);
  /** The address of a tensor, or of one of the pictures in it. */
  const at = (tensor?: Tensor, picture = 0): number =>
    tensor ? (tensor.place as number) + (FLOAT * picture * tensor.size) / tensor.shape[0] : 0;

  const panel = simd.allocate(FLOAT * (SCRATCH.panel + SCRATCH.zeros));
  const zeros = panel + FLOAT * SCRATCH.panel;
  new Float32Array(simd.memory.buffer, zeros, SCRATCH.zeros).fill(0);

  /** What every depthwise function is told of its map. */
  function window({ shape: [, height, width, channels] }: Tensor, stride: number): number[] {
    return [height, width, channels, stride, paddingBefore(height, stride), paddingBefore(width, stride), panel, zeros];
  }

  function byPicture(shape: readonly number[], fill: (output: number, picture: number) => void): Tensor {
    const output = allocate(shape);
    for (let picture = 0; picture < shape[0]; picture++) fill(at(output, picture), picture);
    return output;
  }

  function learn(layer: Tensor, { size, rates }: AdamStep, findGradient: (gradient: Tensor) => void): Tensor {
    const [, rows, columns] = layer.shape;
    const gradient = allocate([rows, columns]);
    findGradient(gradient);
    simd.adam(at(layer), at(gradient), at(rates), rows, columns, size, ADAM.beta1, ADAM.beta2, ADAM.epsilon);
    gradient.dispose();
    return layer;
  }

  return {
    batchSize: BATCH_SIZE,
    canHold: () => true,
    allocate,
    upload(values: Float32Array, shape: readonly number[]): Tensor {
      const tensor = allocate(shape);
      view(tensor).fill(0, values.length).set(values);
      return tensor;
    },
    uploadHalves(parts, shape) {
      const tensor = allocate(shape);
      // They go to the tensor's second half, and are widened from there.
      const patterns = new Uint16Array(simd.memory.buffer, at(tensor) + (FLOAT / 2) * tensor.size, tensor.size);
      let filled = 0;
      for (const part of parts) patterns.set(part, (filled += part.length) - part.length);
      patterns.fill(0, filled);
      simd.widen(at(tensor), patterns.byteOffset, tensor.size);
      return tensor;
    },
    flush: () => undefined,
    read: async (tensor) => view(tensor).slice(),
    readBlocking: (tensor) => view(tensor).slice(),
    startTfjs: async () => (await import('./tfjs-wasm')).startTfjs(folder),

    stem(pictures, layer, size, activation) {
      const [, height, width] = pictures.shape;
      const { inputs, outputs } = sidesOf(layer);
      const shape = shapeAfter(pictures, outputs, 2);
      const windows = allocate([shape[1] * shape[2], inputs]);
      const [top, left] = [height, width].map((side) => paddingBefore(side, 2, size));
      const result = byPicture(shape, (output, i) => {
        simd.gatherWindows(at(windows), at(pictures, i), height, width, size, top, left);
        simd.pointwise(output, at(windows), at(layer), 0, windows.shape[0], inputs, outputs, 0, ...activation, panel);
      });
      windows.dispose();
      return result;
    },
    pointwise(map, layer, activation, residual) {
      const { inputs, outputs } = sidesOf(layer);
      const output = allocate(shapeAfter(map, outputs));
      const sides = [pixelsOf(map), inputs, outputs, residual?.shape[3] ?? 0];
      simd.pointwise(at(output), at(map), at(layer), at(residual), ...sides, ...activation, panel);
      return output;
    },
    depthwise: (map, layer, stride, activation) =>
      byPicture(shapeAfter(map, map.shape[3], stride), (output, i) =>
        simd.depthwise(output, at(map, i), at(layer), ...window(map, stride), ...activation),
      ),
    maxPool: (map) =>
      byPicture(shapeAfter(map, map.shape[3], 2), (output, i) =>
        simd.maxPool(output, at(map, i), ...map.shape.slice(1)),
      ),
    upsampleAdd: (map, half) =>
      byPicture(map.shape, (output, i) => simd.upsampleAdd(output, at(map, i), at(half, i), ...map.shape.slice(1))),
    squaredDeviations(map, { matrix, offset }) {
      const [, height, width, channels] = map.shape;
      return byPicture(map.shape, (output, i) =>
        simd.squaredDeviations(output, at(map, i), at(matrix, i) + FLOAT * offset, height * width, channels),
      );
    },
    globalAveragePool(map, { matrix, offset }) {
      const [pictures, height, width, channels] = map.shape;
      for (let i = 0; i < pictures; i++)
        simd.globalAveragePool(at(matrix, i) + FLOAT * offset, at(map, i), height * width, channels);
    },

    pointwiseInputGradient(outputGradient, layer, residual) {
      const { inputs, outputs } = sidesOf(layer);
      const inputGradient = allocate(shapeAfter(outputGradient, inputs));
      if (residual) view(inputGradient).set(view(residual));
      else view(inputGradient).fill(0);
      simd.addPointwiseInputGradient(
        at(inputGradient),
        at(outputGradient),
        at(layer),
        pixelsOf(outputGradient),
        inputs,
        outputs,
        panel,
      );
      return inputGradient;
    },
    poolInputGradient(map, { matrix, offset }, above) {
      const [, height, width, channels] = map.shape;
      const mapGradient = allocate(map.shape);
      const addresses = [
        at(mapGradient),
        at(map),
        at(matrix) + FLOAT * offset,
        at(above?.outputGradient),
        at(above?.layer),
      ];
      const outputs = above?.outputGradient.shape[3] ?? 0;
      simd.poolInputGradient(...addresses, pixelsOf(map), channels, outputs, height * width, matrix.shape[1], panel);
      return mapGradient;
    },
    depthwiseInputGradient: (map, outputGradient, layer, stride) =>
      byPicture(map.shape, (mapGradient, i) =>
        simd.depthwiseInputGradient(mapGradient, at(map, i), at(outputGradient, i), at(layer), ...window(map, stride)),
      ),
    pointwiseAdamStep: (map, outputGradient, layer, step) =>
      learn(layer, step, (gradient) => {
        const sides = [pixelsOf(map), map.shape[3], layer.shape[2]];
        simd.pointwiseWeightGradient(at(gradient), at(map), at(outputGradient), ...sides, panel);
      }),
    depthwiseAdamStep: (map, outputGradient, layer, stride, step) =>
      learn(layer, step, (gradient) => {
        view(gradient).fill(0);
        for (let i = 0; i < map.shape[0]; i++) {
          simd.addDepthwiseWeightGradient(at(gradient), at(map, i), at(outputGradient, i), ...window(map, stride));
        }
      }),
  };
}

/** Browsers optimise WebAssembly only once it has run for a while. This has that happen while the model downloads. */
function warmUp(kernels: Kernels): void {
  const zeros = (...shape: readonly number[]): Tensor => kernels.upload(new Float32Array(0), shape);
  tidy(() => kernels.depthwise(kernels.pointwise(zeros(1, 48, 48, 32), zeros(33, 64), RELU6), zeros(10, 64), 1, RELU6));
}

/** `folder` is the address of the back end's binaries. */
export async function startWasm(folder: string): Promise<Kernels | undefined> {
  const simd = await openSimd(folder);
  const kernels = simd && withSelfTest(kernelsOn(simd, folder));
  if (kernels) warmUp(kernels);
  return kernels;
}
