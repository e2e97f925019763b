import { startDevice } from '../../lib/ordinal/backends/device';
import { FORWARD_KERNELS, TUNING_KERNELS } from '../../lib/ordinal/backends/kernels';
import { kernelError } from '../../lib/ordinal/backends/self-test/test-kernel';
import { tensorCount, tidy } from '../../lib/ordinal/backends/tensors';

const KERNELS = [...FORWARD_KERNELS, ...TUNING_KERNELS];
/** One picture, a mirrored pair and batches in four layers and in eight. */
const PICTURES = [1, 2, 11, 15];

/** The largest error of each kernel on an honest device, and the tensors that the tests leave. */
export async function honestErrors(backend) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const errors = KERNELS.map((name) => [name, Math.max(...PICTURES.map((count) => kernelError(kernels, name, count)))]);
  return { errors: Object.fromEntries(errors), leaked: tensorCount() };
}

/** Changes a fragment shader's last output, for which `$` stands in `change`. */
function spoilt(source, change) {
  const [, outputs] = /out vec4 result\[(\d)\]/.exec(source) ?? [];
  if (!outputs) return source;
  const spoiling = `$ = ${change};`.replaceAll('$', `result[${outputs - 1}]`);
  return `${source.replace('void main()', 'void honest()')}\nvoid main() { honest(); ${spoiling} }`;
}

/** Calls one kernel on zeros of the given width, as a network would: with no word about a self-test. */
function use(kernels, name, pictures, width) {
  const zeros = (...shape) => kernels.upload(new Float32Array(0), shape);
  const [map, step] = [zeros(pictures, 2, width, 8), { size: 1, rates: zeros(1, 8) }];
  const columns = { matrix: zeros(pictures, 8), offset: 0 };
  const parameters = {
    stem: [zeros(pictures, 2, 2 * width, 3), zeros(28, 8), 3, [0, 6]],
    pointwise: [map, zeros(9, 8), [0, 6]],
    depthwise: [map, zeros(10, 8), 1, [0, 6]],
    maxPool: [map],
    upsampleAdd: [map, zeros(pictures, 1, width / 2, 8)],
    globalAveragePool: [map, columns],
    squaredDeviations: [map, columns],
    pointwiseInputGradient: [map, zeros(9, 8)],
    poolInputGradient: [map, columns],
    depthwiseInputGradient: [map, map, zeros(10, 8), 1],
    pointwiseAdamStep: [map, map, zeros(3, 9, 8), step],
    depthwiseAdamStep: [map, map, zeros(3, 10, 8), 1, step],
  };
  kernels[name](...parameters[name]);
}

/**
 * Compiles every shader wrongly, in each of its variants in turn, and calls its kernel. Gives what each call threw.
 * The shaders of one picture's means are tested at the start, and Adam's would hide behind a gradient's.
 */
export async function faultsOfWrongShaders(change, variants: { pictures: number; folded: boolean }[]) {
  const { shaderSource, getParameter } = WebGL2RenderingContext.prototype;
  let spoils: (source: string) => boolean = () => false;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, spoils(source) ? spoilt(source, change) : source);
  };
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
  };
  const faults = {};
  const attempt = async (label, work) => {
    faults[label] = await work().then(
      () => 'no fault',
      ({ code, message }) => `${code}: ${message}`,
    );
  };
  const [isAdam, isMeans] = [/biasRow/, /sum \/ float/].map((mark) => (source) => mark.test(source));
  const atStart = (source) =>
    /(sum|total0) \/ float/.test(source) && /result\[1\];/.test(source) && !/unfolded/.test(source);
  spoils = isMeans;
  await attempt('globalAveragePool, at the start', () => startDevice('webgl', '/sdk/'));
  for (const [shaders, chosen, names] of [
    ['', (source) => !isAdam(source) && !atStart(source), KERNELS],
    ["Adam's step of ", isAdam, ['pointwiseAdamStep', 'depthwiseAdamStep']],
  ]) {
    spoils = chosen;
    const { kernels } = await startDevice('webgl', '/sdk/');
    for (const name of names) {
      for (const { pictures, folded } of variants) {
        if (name === 'globalAveragePool' && pictures === 1 && !folded) continue;
        await attempt(`${shaders}${name}, ${pictures}${folded ? ', folded' : ''}`, async () =>
          tidy(() => use(kernels, name, pictures, folded ? 1026 : 2)),
        );
      }
    }
  }
  return faults;
}
