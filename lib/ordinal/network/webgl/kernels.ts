/** The kernels on the GPU: each is one draw, or two for a layer that learns. */
import { paddingBefore } from '../../core/mobilenet';
import { clamp } from '../../core/numbers';
import { shapeAfter, sidesOf, type Kernels, type Step } from '../kernels';
import type { Tensor, Tensor3D, Tensor4D } from '../tensors';
import * as backward from './backward';
import { checkContext } from './faults';
import * as forward from './forward';
import { Programs, type Shader, type Uniforms } from './programs';
import { TextureBackend } from './textures';

const BATCH_SIZE = 16;
/** A gradient is split into parts, up to so many, until it has this many fragments. */
const GRADIENT = { parts: 16, fragments: 8192 };

/** What the shaders are told of a map that a window slides over. */
function windowOver({ shape: [, height, width, channels] }: Tensor4D, stride = 1, window = 3): Uniforms {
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

function kernelsOn(gl: WebGL2RenderingContext, backend: TextureBackend, programs: Programs): Kernels {
  const stacked = (map: Tensor4D): number => backend.textureOf(map).height / map.shape[1];

  function run<T extends Tensor>(shader: Shader, map: Tensor, shape: number[], uniforms: Uniforms): T {
    const output = backend.allocate<T>(shape);
    programs.draw(shader, map, output, { map, ...uniforms });
    return output;
  }

  function learn(
    shader: Shader,
    map: Tensor4D,
    byOutput: Tensor4D,
    layer: Tensor3D,
    stride: number,
    step: Step,
  ): Tensor3D {
    const { inputs, outputs } = sidesOf(layer);
    const groups = Math.ceil((inputs + 1) / 4);
    const rows = backend.textureOf(byOutput).height;
    const share = Math.ceil(rows / clamp(Math.floor((4 * GRADIENT.fragments) / (groups * outputs)), 1, GRADIENT.parts));
    const parts = Math.ceil(rows / share);
    const uniforms = { ...windowOver(map, stride), byOutput, outputs: outputs / 4, groups, share, rows };
    const gradient = run(shader, map, [4, parts * groups, outputs], uniforms);
    const next = run<Tensor3D>(backward.ADAM_STEP, layer, layer.shape, {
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

  return {
    batchSize: BATCH_SIZE,
    allocate: (shape) => backend.allocate(shape),
    upload: (values, shape) => backend.upload(values, shape),
    flush: () => gl.flush(),
    read({ dataId, size }) {
      const values = backend.readSync(dataId);
      checkContext(gl);
      return values.subarray(0, size);
    },
    startStock: async () => (await import('./stock-webgl')).startStock(),

    stem(map, layer, size, limits) {
      const { outputs } = sidesOf(layer);
      return run(forward.STEM, map, shapeAfter(map, outputs, 2), {
        ...windowOver(map, 2, size),
        layer,
        limits,
        outputs: outputs / 4,
      });
    },
    pointwise(map, layer, limits, residual) {
      const { inputs, outputs } = sidesOf(layer);
      const quads = { inputs: inputs / 4, outputs: outputs / 4, kept: (residual?.shape[3] ?? 0) / 4 };
      return run(forward.POINTWISE, map, shapeAfter(map, outputs), {
        ...quads,
        layer,
        limits,
        residual: residual ?? map,
      });
    },
    depthwise: (map, layer, stride, limits) =>
      run(forward.DEPTHWISE, map, shapeAfter(map, map.shape[3], stride), { ...windowOver(map, stride), layer, limits }),
    halve: (map) => run(forward.HALVE, map, shapeAfter(map, map.shape[3], 2), windowOver(map)),
    addEnlarged: (map, small) => run(forward.ADD_ENLARGED, map, map.shape, { ...windowOver(map), small }),
    putMeans(map, { matrix, offset }) {
      const uniforms = { ...windowOver(map), map, offset: offset / 4, stacked: stacked(map) };
      programs.draw(forward.MEANS, map, matrix, uniforms, [offset / 4, map.shape[3] / 4]);
    },

    throughPointwise(byOutput, layer, residual) {
      const { inputs, outputs } = sidesOf(layer);
      return run(backward.THROUGH_POINTWISE, byOutput, shapeAfter(byOutput, inputs), {
        byOutput,
        layer,
        inputs: inputs / 4,
        outputs: outputs / 4,
        residual: residual ?? byOutput,
        added: Number(residual !== undefined),
      });
    },
    // With nothing above there are no outputs to loop over, and the map stands in for the textures that go unread.
    throughMeans: (map, { matrix, offset }, above) =>
      run(backward.THROUGH_MEANS, map, map.shape, {
        ...windowOver(map),
        ...(above ?? { byOutput: map, layer: map }),
        inputs: map.shape[3] / 4,
        outputs: (above?.byOutput.shape[3] ?? 0) / 4,
        byMeans: matrix,
        offset: offset / 4,
        stacked: stacked(map),
        pictures: map.shape[0],
      }),
    throughDepthwise: (map, byOutput, layer, stride) =>
      run(backward.THROUGH_DEPTHWISE, map, map.shape, { ...windowOver(map, stride), byOutput, layer }),
    learnPointwise: (map, byOutput, layer, step) => learn(backward.POINTWISE_GRADIENT, map, byOutput, layer, 1, step),
    learnDepthwise: (map, byOutput, layer, stride, step) =>
      learn(backward.DEPTHWISE_GRADIENT, map, byOutput, layer, stride, step),
  };
}

/** The context must be able to draw to float32 textures. Nothing comes of one that cannot draw to four at once. */
export function startWebgl(gl: WebGL2RenderingContext): Kernels | undefined {
  const backend = new TextureBackend(gl);
  const programs = new Programs(gl, backend);
  // What a camera frame needs compiles while the model downloads.
  for (const shader of [forward.STEM, forward.DEPTHWISE, forward.POINTWISE, forward.HALVE, forward.MEANS]) {
    programs.prepare(shader, 1);
  }
  const trial = backend.allocate([4, 1, 4]);
  backend.aimAt(backend.textureOf(trial));
  const able = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  trial.dispose();
  return able ? kernelsOn(gl, backend, programs) : undefined;
}
