/**
 * The WebGL back end, with packed shaders of our own. A packed texel holds a 2×2 patch of the last two axes: for a map,
 * `xy` are two channels of one pixel and `zw` the same channels of the pixel to its right.
 */
import * as tf from '@tensorflow/tfjs-core';
import type { GPGPUProgram, MathBackendWebGL } from '@tensorflow/tfjs-backend-webgl';
import '@tensorflow/tfjs-backend-webgl';
import { ADAM } from '../../core/adam';
import { paddingBefore } from '../../core/mobilenet';
import type { Kernels } from './kernels';

const OPEN = 'vec4 open(vec4 v) { return vec4(greaterThan(v, vec4(0.))) * vec4(lessThan(v, vec4(6.))); }';

/** Runs a shader, in which an input `x` is read by `getX`, and the number `size` is a uniform. */
function run<T extends tf.Tensor>(
  inputs: Record<string, tf.Tensor>,
  outputShape: number[],
  userCode: string,
  size?: number,
): T {
  const program: GPGPUProgram = {
    variableNames: Object.keys(inputs),
    packedInputs: true,
    packedOutput: true,
    outputShape,
    userCode,
    customUniforms: size === undefined ? undefined : [{ name: 'size', type: 'float' }],
  };
  const backend = tf.backend() as MathBackendWebGL;
  const output = backend.runWebGLProgram(
    program,
    Object.values(inputs),
    'float32',
    size === undefined ? undefined : [[size]],
  );
  return tf.engine().makeTensorFromTensorInfo(output) as T;
}

/** Declares `<name>At(picture, row, column, channel)`: the texel at an even column, with zeros beyond the map's sides. */
function paddedReader(name: string, map: tf.Tensor4D): string {
  const width = map.shape[2];
  return `
    vec4 ${name.toLowerCase()}At(int n, int y, int x, int c) {
      if (x < 0 || x >= ${width}) return vec4(0.);
      vec4 texel = get${name}(n, y, x, c);
      ${width % 2 === 1 ? `if (x == ${width - 1}) texel.zw = vec2(0.);` : ''}
      return texel;
    }`;
}

function channelMeans(map: tf.Tensor4D): tf.Tensor2D {
  const [pictures, height, width, channels] = map.shape;
  return run(
    { map },
    [pictures, channels],
    `${paddedReader('Map', map)}
    vec2 mean(int n, int c) {
      vec4 total = vec4(0.);
      if (n < ${pictures}) for (int y = 0; y < ${height}; y++) for (int x = 0; x < ${width}; x += 2) total += mapAt(n, y, x, c);
      return (total.xy + total.zw) / ${height * width}.;
    }
    void main() {
      ivec2 at = getOutputCoords();
      setOutput(vec4(mean(at.x, at.y), mean(at.x + 1, at.y)));
    }`,
  );
}

function columnSums(matrix: tf.Tensor2D): tf.Tensor1D {
  const [rows, columns] = matrix.shape;
  return run(
    { matrix },
    [columns],
    `void main() {
      int column = getOutputCoords();
      vec4 total = vec4(0.);
      for (int row = 0; row < ${rows - 1}; row += 2) total += getMatrix(row, column);
      ${rows % 2 === 1 ? `total.xy += getMatrix(${rows - 1}, column).xy;` : ''}
      setOutput(vec4(total.xy + total.zw, 0., 0.));
    }`,
  );
}

function gate(map: tf.Tensor4D, byMap: tf.Tensor4D | undefined, byMeans: tf.Tensor2D): tf.Tensor4D {
  const [, height, width] = map.shape;
  return run(
    { map, byMeans, ...(byMap && { byMap }) },
    map.shape,
    `${OPEN} ${paddedReader('Map', map)}
    void main() {
      ivec4 at = getOutputCoords();
      vec4 pair = getByMeans(at.x, at.w);
      vec4 by = (imod(at.x, 2) == 0 ? pair.xyxy : pair.zwzw) / ${height * width}.;
      ${byMap ? 'by += getByMap(at.x, at.y, at.z, at.w);' : ''}
      setOutput(by * open(mapAt(at.x, at.y, at.z, at.w)));
    }`,
  );
}

/** The two channels of the pixel `offset` columns from the even column `base`, by a reader of `paddedReader`. */
function pixel(reader: string, row: string, base: string, offset: number): string {
  return `${reader}(n, ${row}, ${base} + (${offset & ~1}), c).${offset & 1 ? 'zw' : 'xy'}`;
}

/** One draw sums each picture on its own, which keeps a GPU's many cores busy, and a second adds the pictures up. */
function depthwiseKernelGradient(map: tf.Tensor4D, by: tf.Tensor4D, stride: number): tf.Tensor4D {
  const [pictures, height, width, channels] = map.shape;
  const left = paddingBefore(width, stride);
  const term = (tap: number): string =>
    `b * vec4(${[0, stride].map((shift) => pixel('mapAt', 'y', `x * ${stride}`, shift + tap - left)).join(', ')})`;
  const sum = (taps: number[]): string => `
    for (int row = 0; row < ${by.shape[1]}; row++) {
      int y = row * ${stride} - ${paddingBefore(height, stride)} + at.y;
      if (y >= 0 && y < ${height}) for (int x = 0; x < ${by.shape[2]}; x += 2) {
        vec4 b = byAt(n, row, x, c);
        ${taps.map((tap, i) => `totals[${i}] += ${term(tap)};`).join('\n')}
      }
    }`;
  const perPicture = run(
    { map, by },
    [pictures, 3, 3, channels],
    `${paddedReader('Map', map)} ${paddedReader('By', by)}
    void main() {
      ivec4 at = getOutputCoords();
      int n = at.x, c = at.w;
      mat4 totals = mat4(0.);
      if (at.z == 0) { ${sum([0, 1])} } else { ${sum([2])} }
      setOutput(vec4(totals[0].xy + totals[0].zw, totals[1].xy + totals[1].zw));
    }`,
  );
  const result = run<tf.Tensor4D>(
    { sums: perPicture },
    [3, 3, channels, 1],
    `void main() {
      ivec4 at = getOutputCoords();
      vec4 total = vec4(0.);
      for (int n = 0; n < ${pictures}; n++) total += getSums(n, at.x, at.y, at.z);
      vec2 pair = at.y == 1 ? total.zw : total.xy;
      setOutput(vec4(pair.x, 0., pair.y, 0.));
    }`,
  );
  perPicture.dispose();
  return result;
}

function depthwiseInputGradient(map: tf.Tensor4D, taps: tf.Tensor4D, by: tf.Tensor4D, stride: number): tf.Tensor4D {
  const [, height, width] = map.shape;
  const left = paddingBefore(width, stride);
  // The output pixel that reads the texel's first or second pixel through a tap, if one does.
  const source = (tap: number, second: number): string => {
    const offset = second + left - tap;
    if (stride === 1) return pixel('byAt', 'row', 'at.z', offset);
    return offset % 2 === 0 ? `byPixel(n, row, at.z / 2 + (${offset / 2}), c)` : 'vec2(0.)';
  };
  return run(
    { map, taps, by },
    map.shape,
    `${OPEN} ${paddedReader('Map', map)} ${paddedReader('By', by)}
    vec2 byPixel(int n, int y, int x, int c) {
      vec4 texel = byAt(n, y, x, c);
      if (x >= ${by.shape[2]}) return vec2(0.);
      return imod(x, 2) == 0 ? texel.xy : texel.zw;
    }
    void main() {
      ivec4 at = getOutputCoords();
      int n = at.x, c = at.w;
      vec4 total = vec4(0.);
      for (int tap = 0; tap < 3; tap++) {
        int reach = at.y + ${paddingBefore(height, stride)} - tap;
        int row = reach / ${stride};
        if (reach < 0 || row * ${stride} != reach || row >= ${by.shape[1]}) continue;
        ${[0, 1, 2].map((x) => `total += getTaps(tap, ${x}, c, 0).xzxz * vec4(${source(x, 0)}, ${source(x, 1)});`).join('\n')}
      }
      setOutput(total * open(mapAt(n, at.y, at.z, c)));
    }`,
  );
}

const kernels: Kernels = {
  read(tensor) {
    const values = tensor.dataSync<'float32'>();
    // After either fault WebGL goes on, and gives zeros.
    const { gl } = (tf.backend() as MathBackendWebGL).getGPGPUContext();
    if (gl.isContextLost()) throw new Error('The WebGL context was lost');
    if (gl.getError() === gl.OUT_OF_MEMORY) throw new Error('The GPU ran out of memory');
    return values;
  },
  product: (a, b, transposeA, transposeB) => tf.matMul(a, b, transposeA, transposeB),
  channelMeans,
  columnSums,
  gate,
  depthwiseKernelGradient,
  depthwiseInputGradient,
  adam(state, gradient, rates, size) {
    const each = (inputs: Record<string, tf.Tensor>, value: string, uniform?: number): tf.Tensor => {
      const reads = Object.keys(inputs).map((name) => `vec4 ${name.toLowerCase()} = get${name}AtOutCoords();`);
      return run(inputs, gradient.shape, `void main() { ${reads.join(' ')} setOutput(${value}); }`, uniform);
    };
    const first = each({ M: state.first, G: gradient }, `mix(g, m, ${ADAM.beta1})`);
    const second = each({ V: state.second, G: gradient }, `mix(g * g, v, ${ADAM.beta2})`);
    const inputs = { W: state.weight, M: first, V: second, R: rates };
    return { weight: each(inputs, `w - size * r * m / (sqrt(v) + ${ADAM.epsilon})`, size), first, second };
  },
};

export async function startWebgl(): Promise<Kernels | undefined> {
  // Small tensors would otherwise be read back, and worked on by the processor.
  tf.env().set('WEBGL_CPU_FORWARD', false);
  return (await tf.setBackend('webgl')) ? kernels : undefined;
}
