/** The kernels on the GPU: each is one draw, or two for a large map's means and for a layer that learns. */
import { clamp, paddingBefore } from '../../math/numbers';
import { DETECTOR_KERNELS, shapeAfter, sidesOf, type AdamStep, type KernelName, type Kernels } from '../kernels';
import { Tensor } from '../tensors';
import { Programs, type Shader, type Uniforms, type Variant } from './programs';
import { readBlocking, readLater } from './read';
import { selfTestOf, testedRead } from './self-test';
import { Textures } from './textures';
import * as backward from './backward';
import * as forward from './forward';

const BATCH_SIZE = 16;
/** A gradient is split into parts, up to so many, until it has this many fragments. */
const GRADIENT = { parts: 16, fragments: 8192 };

/** A fragment takes the mean of up to so many pixels. A larger map has its columns' means taken first, side by side. */
const MEAN_AT_ONCE = 64;

/** A layer that learns has ADAM_STEP after its own. */
const SHADERS: Record<KernelName, Shader> = {
  stem: forward.STEM,
  pointwise: forward.POINTWISE,
  depthwise: forward.DEPTHWISE,
  maxPool: forward.MAX_POOL,
  squaredDeviations: forward.SQUARED_DEVIATIONS,
  upsampleAdd: forward.UPSAMPLE_ADD,
  globalAveragePool: forward.MEANS,
  pointwiseInputGradient: backward.POINTWISE_INPUT_GRADIENT,
  poolInputGradient: backward.POOL_INPUT_GRADIENT,
  depthwiseInputGradient: backward.DEPTHWISE_INPUT_GRADIENT,
  pointwiseAdamStep: backward.POINTWISE_WEIGHT_GRADIENT,
  depthwiseAdamStep: backward.DEPTHWISE_WEIGHT_GRADIENT,
};

/** What the shaders are told of a map that a window slides over. */
function windowOver({ shape: [, height, width, channels] }: Tensor, stride = 1, window = 3): Uniforms {
  const size = [width, height];
  return {
    size,
    stride,
    window,
    quads: channels / 4,
    before: size.map((side) => paddingBefore(side, stride, window)),
    outputSize: size.map((side) => Math.ceil(side / stride)),
  };
}

function kernelsOn(gl: WebGL2RenderingContext, textures: Textures, programs: Programs): Kernels {
  const stacked = ({ shape: [pictures] }: Tensor): number => Math.ceil(pictures / textures.layersFor(pictures));
  const isFolded = (value: Uniforms[string]): boolean => value instanceof Tensor && textures.textureOf(value).folds > 1;

  /** The variant for a kernel's draw, which has passed its test. */
  function variantFor(name: KernelName, map: Tensor, others: readonly Uniforms[string][]): Variant {
    const variant = { layers: textures.layersFor(map.shape[0]), folded: [map, ...others].some(isFolded) };
    test(name, variant);
    return variant;
  }

  function run(name: KernelName, map: Tensor, shape: readonly number[], uniforms: Uniforms): Tensor {
    const output = textures.allocate(shape);
    const variant = variantFor(name, map, [output, ...Object.values(uniforms)]);
    programs.draw(SHADERS[name], variant, output, { map, ...uniforms });
    return output;
  }

  function drawMeans(
    shader: Shader,
    map: Tensor,
    output: Tensor,
    uniforms: Uniforms,
    columns?: [number, number],
  ): void {
    const all = { ...windowOver(map), ...uniforms, map, stacked: stacked(map) };
    programs.draw(shader, variantFor('globalAveragePool', map, [output]), output, all, columns);
  }

  function learn(
    name: KernelName,
    map: Tensor,
    outputGradient: Tensor,
    layer: Tensor,
    stride: number,
    step: AdamStep,
  ): Tensor {
    const { inputs, outputs } = sidesOf(layer);
    const groups = Math.ceil((inputs + 1) / 4);
    const rows = stacked(outputGradient) * outputGradient.shape[1];
    const share = Math.ceil(rows / clamp(Math.floor((4 * GRADIENT.fragments) / (groups * outputs)), 1, GRADIENT.parts));
    const parts = Math.ceil(rows / share);
    const uniforms = { ...windowOver(map, stride), outputGradient, outputs: outputs / 4, groups, share, rows };
    const gradient = run(name, map, [4, parts * groups, outputs], uniforms);
    const next = textures.allocate(layer.shape);
    programs.draw(backward.ADAM_STEP, { layers: 3, folded: false }, next, {
      ...step,
      layer,
      gradient,
      groups,
      parts,
      biasRow: inputs,
    });
    gradient.dispose();
    return next;
  }

  const kernels: Kernels = {
    batchSize: BATCH_SIZE,
    canHold: (shape) => textures.canHold(shape),
    selfTest(names, pictures) {
      const variant = { layers: textures.layersFor(pictures), folded: false };
      for (const name of names) programs.prepare(SHADERS[name], variant);
      for (const name of names) test(name, variant);
    },
    allocate: (shape) => textures.allocate(shape),
    upload: (values, shape) => textures.upload(values, shape),
    flush: () => gl.flush(),
    read: testedRead((tensor) => readLater(gl, textures.aimToRead(tensor), tensor.size), textures),
    readBlocking: (tensor) => readBlocking(gl, textures.aimToRead(tensor), tensor.size),
    startTfjs: async () => (await import('./tfjs-webgl')).startTfjs(),

    stem(map, layer, size, activation) {
      const { outputs } = sidesOf(layer);
      return run('stem', map, shapeAfter(map, outputs, 2), {
        ...windowOver(map, 2, size),
        layer,
        activation,
        outputs: outputs / 4,
      });
    },
    pointwise(map, layer, activation, residual) {
      const { inputs, outputs } = sidesOf(layer);
      const quads = { inputs: inputs / 4, outputs: outputs / 4, kept: (residual?.shape[3] ?? 0) / 4 };
      return run('pointwise', map, shapeAfter(map, outputs), {
        ...quads,
        layer,
        activation,
        // Some texture must be bound, and where it is read all the same, this one is in the cache.
        residual: residual ?? layer,
      });
    },
    depthwise: (map, layer, stride, activation) =>
      run('depthwise', map, shapeAfter(map, map.shape[3], stride), { ...windowOver(map, stride), layer, activation }),
    maxPool: (map) => run('maxPool', map, shapeAfter(map, map.shape[3], 2), windowOver(map)),
    squaredDeviations(map, { matrix: means, offset }) {
      const place = { offset: offset / 4, stacked: stacked(map), pictures: map.shape[0] };
      return run('squaredDeviations', map, map.shape, { ...windowOver(map), ...place, means });
    },
    upsampleAdd: (map, small) => run('upsampleAdd', map, map.shape, { ...windowOver(map), small }),
    globalAveragePool(map, { matrix, offset }) {
      const [pictures, height, width, channels] = map.shape;
      const row = height * width > MEAN_AT_ONCE ? textures.allocate([pictures, 1, width, channels]) : undefined;
      if (row) drawMeans(forward.COLUMN_MEANS, map, row, {});
      drawMeans(forward.MEANS, row ?? map, matrix, { offset: offset / 4 }, [offset / 4, channels / 4]);
      row?.dispose();
    },

    pointwiseInputGradient(outputGradient, layer, residual) {
      const { inputs, outputs } = sidesOf(layer);
      return run('pointwiseInputGradient', outputGradient, shapeAfter(outputGradient, inputs), {
        outputGradient,
        layer,
        inputs: inputs / 4,
        outputs: outputs / 4,
        residual: residual ?? outputGradient,
        added: Number(residual !== undefined),
      });
    },
    // With nothing above there are no outputs to loop over, and the map stands in for the textures that go unread.
    poolInputGradient: (map, { matrix, offset }, above) =>
      run('poolInputGradient', map, map.shape, {
        ...windowOver(map),
        ...(above ?? { outputGradient: map, layer: map }),
        inputs: map.shape[3] / 4,
        outputs: (above?.outputGradient.shape[3] ?? 0) / 4,
        meansGradient: matrix,
        offset: offset / 4,
        stacked: stacked(map),
        pictures: map.shape[0],
      }),
    depthwiseInputGradient: (map, outputGradient, layer, stride) =>
      run('depthwiseInputGradient', map, map.shape, { ...windowOver(map, stride), outputGradient, layer }),
    pointwiseAdamStep: (map, outputGradient, layer, step) =>
      learn('pointwiseAdamStep', map, outputGradient, layer, 1, step),
    depthwiseAdamStep: (map, outputGradient, layer, stride, step) =>
      learn('depthwiseAdamStep', map, outputGradient, layer, stride, step),
  };
  const test = selfTestOf(kernels, textures);
  return kernels;
}

/** The context must be able to draw to float32 textures. Nothing comes of one that cannot draw to four at once. */
export function startWebgl(gl: WebGL2RenderingContext): Kernels | undefined {
  const textures = new Textures(gl);
  const programs = new Programs(gl, textures);
  // What a camera frame needs compiles while the model downloads.
  for (const shader of [...DETECTOR_KERNELS.map((name) => SHADERS[name]), forward.COLUMN_MEANS, forward.MEANS])
    programs.prepare(shader, { layers: 1, folded: false });
  if (!textures.canDrawTo(4)) return undefined;
  const kernels = kernelsOn(gl, textures, programs);
  // The one shader that every model runs, whatever its batch. It shows a GPU that cannot compute at all.
  kernels.selfTest(['globalAveragePool'], 1);
  return kernels;
}
