/** The shaders of backpropagation, in the terms of forward.ts. */
import { ADAM } from '../../math/adam';
import { sumOverTaps, WEIGHTS } from './forward';
import type { Shader } from './programs';

const OPEN = 'vec4 open(vec4 v) { return vec4(greaterThan(v, vec4(0.))) * vec4(lessThan(v, vec4(6.))); }';

/** A shader that carries `outputGradient` back through a 1×1 convolution, and then does `finish` to each `sum#`. */
function pointwiseInputGradient(declarations: string, finish: string): Shader {
  return {
    source: `${WEIGHTS}
uniform int inputs, outputs;
${declarations}
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy), x = divide(here.x, inputs);
  vec4 sum# = vec4(0.);
  int quad = 0;
  if (outputs > 0) do {
    mat4 block = weights(x.y, quad);
    sum# += at(outputGradient, x.x * outputs + quad, here.y, #) * block;
  } while (++quad < outputs);
  ${finish}
}`,
  };
}

export const POINTWISE_INPUT_GRADIENT = pointwiseInputGradient(
  'uniform bool added;',
  'result[#] = added ? sum# + at(residual, here.x, here.y, #) : sum#;',
);

/** The pictures that only fill up a layer get no gradient, so they teach nothing. */
export const POOL_INPUT_GRADIENT = pointwiseInputGradient(
  `uniform ivec2 size; uniform int offset, stacked, pictures; ${OPEN}`,
  `int picture# = # * stacked + divide(here.y, size.y).x;
  if (picture# < pictures) sum# += at(meansGradient, offset + x.y, picture#, 0) / float(size.x * size.y);
  result[#] = sum# * open(at(map, here.x, here.y, #));`,
);

export const DEPTHWISE_INPUT_GRADIENT: Shader = {
  source: `${OPEN}
uniform ivec2 size, before, outputSize;
uniform int quads, stride;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy), x = divide(here.x, quads), y = divide(here.y, size.y);
  vec4 sum# = vec4(0.);
  ${sumOverTaps(
    'outputGradient',
    'outputSize.y',
    (offset) => `ivec2 reach = ivec2(x.x, y.y) + before - ${offset};
    ivec2 pixel = clamp(reach >> (stride - 1), ivec2(0), outputSize - 1);
    bool seen = stride * pixel == reach;`,
  )}
  result[#] = sum# * open(at(map, here.x, here.y, #));
}`,
};

/**
 * A shader for a layer's gradient. A fragment sums a group of four of the layer's rows, one to each output, over its
 * `share` of the output's rows. The parts lie one below the other: they give a GPU enough fragments to be busy.
 */
function gradient(declarations: string, term: string): Shader {
  return {
    outputs: 4,
    source: `
uniform ivec2 outputSize;
uniform int outputs, groups, share, rows;
${declarations}
void main() {
  int quad = int(gl_FragCoord.x);
  ivec2 place = divide(int(gl_FragCoord.y), groups);
  int group = place.y, end = min(rows, (place.x + 1) * share);
  mat4 sum = mat4(0.);
  int x = 0, y = place.x * share;
  do {
    vec4 by# = at(outputGradient, x * outputs + quad, y, #);
    ${term}
    int wraps = int(++x == outputSize.x);
    x -= wraps * x;
    y += wraps;
  } while (y < end);
  result[0] = sum[0]; result[1] = sum[1]; result[2] = sum[2]; result[3] = sum[3];
}`,
  };
}

/** The last group is the bias, whose input is 1. */
export const POINTWISE_WEIGHT_GRADIENT = gradient(
  '',
  `int inputs = groups - 1, from = x * inputs + min(group, inputs - 1);
    sum += outerProduct(by#, mix(at(map, from, y, #), vec4(1.), bvec4(group == inputs)));`,
);

/** The tenth row is the bias. */
export const DEPTHWISE_WEIGHT_GRADIENT = gradient(
  'uniform ivec2 size, before; uniform int stride;',
  `ivec2 row = divide(y, outputSize.y);
    for (int i = 0; i < 4; i++) {
      int tap = 4 * group + i;
      ivec2 wanted = stride * ivec2(x, row.y) - before + divide(tap, 3).yx, pixel = clamp(wanted, ivec2(0), size - 1);
      float seen = float(pixel == wanted && tap < 9), one = float(tap == 9);
      sum[i] += by# * (one + seen * at(map, pixel.x * outputs + quad, row.x * size.y + pixel.y, #));
    }`,
);

/** Adds up a gradient's parts, and writes the next weights and both moments at once. */
export const ADAM_STEP: Shader = {
  outputs: 3,
  source: `
uniform int groups, parts, biasRow;
uniform float size;
void main() {
  int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
  vec4 slope = vec4(0.);
  for (int part = 0; part < parts; part++) slope += at(gradient, x, part * groups + (y >> 2), y & 3);
  vec4 first = mix(slope, at(layer, x, y, 1), ${ADAM.beta1});
  vec4 second = mix(slope * slope, at(layer, x, y, 2), ${ADAM.beta2});
  vec4 rate = y == biasRow ? vec4(1.) : at(rates, x, 0, 0);
  result[0] = at(layer, x, y, 0) - size * rate * first / (sqrt(second) + ${ADAM.epsilon});
  result[1] = first;
  result[2] = second;
}`,
};
