/**
 * The shaders of the forward pass. A quad is four channels: one texel. `size` is the sides of the map that is read,
 * and `before` its padding. Each `divide` splits a fragment's x into a pixel's column and a quad, or its y into a
 * picture of the layer and a pixel's row.
 *
 * The hot loops test at their end and hold no branch. A renderer that masks its lanes runs all of a loop's body in the
 * round in which the test fails, and both sides of a branch.
 */
import { range } from '../../math/numbers';
import type { Shader } from './programs';

export const STEM: Shader = {
  source: `
uniform ivec2 size, before;
uniform int outputs, window;
uniform vec2 activation;
void main() {
  ivec2 x = divide(int(gl_FragCoord.x), outputs), y = divide(int(gl_FragCoord.y), (size.y + 1) >> 1);
  vec4 bias = at(layer, x.y, 3 * window * window, 0);
  vec4 sum# = bias;
  int tap = 0;
  do {
    ivec2 wanted = 2 * ivec2(x.x, y.y) - before + divide(tap, window).yx, pixel = clamp(wanted, ivec2(0), size - 1);
    int row = 3 * tap;
    mat3x4 weights = mat3x4(at(layer, x.y, row, 0), at(layer, x.y, row + 1, 0), at(layer, x.y, row + 2, 0));
    weights *= float(pixel == wanted);
    sum# += weights * at(map, pixel.x, y.x * size.y + pixel.y, #).rgb;
  } while (++tap < window * window);
  result[#] = clamp(sum#, activation.x, activation.y);
}`,
};

/** Four rows of a layer: the weights from one quad of inputs to one of outputs. */
export const WEIGHTS = `
mat4 weights(int from, int to) {
  int row = 4 * from;
  return mat4(at(layer, to, row, 0), at(layer, to, row + 1, 0), at(layer, to, row + 2, 0), at(layer, to, row + 3, 0));
}`;

export const POINTWISE: Shader = {
  source: `${WEIGHTS}
uniform int inputs, outputs, kept;
uniform vec2 activation;
void main() {
  ivec2 x = divide(int(gl_FragCoord.x), outputs);
  int y = int(gl_FragCoord.y);
  vec4 bias = at(layer, x.y, 4 * inputs, 0);
  vec4 sum# = bias;
  if (x.y < kept) {
    sum# += at(residual, x.x * kept + x.y, y, #);
  }
  int quad = 0;
  do {
    mat4 block = weights(quad, x.y);
    sum# += block * at(map, x.x * inputs + quad, y, #);
  } while (++quad < inputs);
  result[#] = clamp(sum#, activation.x, activation.y);
}`,
};

/**
 * Adds the nine taps of a 3×3 window on `tensor` to each `sum#`. `place` is given a tap's offset, and declares the
 * `pixel` that it reads and whether that is `seen`. Each layer's taps are read together, as they lie together in memory.
 */
export function sumOverTaps(tensor: string, height: string, place: (offset: string) => string): string {
  const taps = range(9);
  const find = (tap: number): string => `{
    ${place(`ivec2(${tap % 3}, ${Math.floor(tap / 3)})`)}
    texels[${tap}] = ivec2(pixel.x * quads + x.y, y.x * ${height} + pixel.y);
    taps[${tap}] = float(seen) * at(layer, x.y, ${tap}, 0);
  }`;
  const term = (tap: number): string => `taps[${tap}] * at(${tensor}, texels[${tap}].x, texels[${tap}].y, #)`;
  return `ivec2 texels[9];
  vec4 taps[9];
  ${taps.map(find).join(' ')}
  sum# += ${taps.map(term).join(' + ')};`;
}

export const DEPTHWISE: Shader = {
  source: `
uniform ivec2 size, before, outputSize;
uniform int quads, stride;
uniform vec2 activation;
void main() {
  ivec2 x = divide(int(gl_FragCoord.x), quads), y = divide(int(gl_FragCoord.y), outputSize.y);
  vec4 bias = at(layer, x.y, 9, 0);
  vec4 sum# = bias;
  ${sumOverTaps(
    'map',
    'size.y',
    (
      offset,
    ) => `ivec2 wanted = stride * ivec2(x.x, y.y) - before + ${offset}, pixel = clamp(wanted, ivec2(0), size - 1);
    bool seen = pixel == wanted;`,
  )}
  result[#] = clamp(sum#, activation.x, activation.y);
}`,
};

export const MAX_POOL: Shader = {
  source: `
uniform int quads;
void main() {
  ivec2 x = divide(int(gl_FragCoord.x), quads);
  int left = 2 * x.x * quads + x.y, right = left + quads, y = 2 * int(gl_FragCoord.y);
  result[#] = max(max(at(map, left, y, #), at(map, right, y, #)), max(at(map, left, y + 1, #), at(map, right, y + 1, #)));
}`,
};

/** A place in a layer that holds no picture takes the last picture's means. */
export const SQUARED_DEVIATIONS: Shader = {
  source: `
uniform ivec2 size;
uniform int quads, offset, stacked, pictures;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  int column = offset + divide(here.x, quads).y, picture = divide(here.y, size.y).x;
  vec4 away# = at(map, here.x, here.y, #) - at(means, column, min(# * stacked + picture, pictures - 1), 0);
  result[#] = away# * away#;
}`,
};

export const UPSAMPLE_ADD: Shader = {
  source: `
uniform ivec2 size;
uniform int quads;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy), x = divide(here.x, quads), y = divide(here.y, size.y), pixel = ivec2(x.x, y.y);
  vec4 sum# = at(map, here.x, here.y, #);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 later = ivec2(corner & 1, corner >> 1), from = clamp(pixel + 2 * later - 1, ivec2(0), size - 1) >> 1;
    vec2 share = .75 - .5 * vec2(equal(later, pixel & 1));
    sum# += share.x * share.y * at(small, from.x * quads + x.y, y.x * (size.y >> 1) + from.y, #);
  }
  result[#] = sum#;
}`,
};

/** The output is a map one pixel high. */
export const COLUMN_MEANS: Shader = {
  source: `
uniform ivec2 size;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  vec4 total# = vec4(0.);
  int y = 0;
  do {
    total# += at(map, here.x, here.y * size.y + y, #);
  } while (++y < size.y);
  result[#] = total# / float(size.y);
}`,
};

/** A row of the output is a picture. `stacked` is the number of pictures in each layer. */
export const MEANS: Shader = {
  outputs: 1,
  source: `
uniform ivec2 size;
uniform int quads, offset, stacked;
void main() {
  ivec2 picture = divide(int(gl_FragCoord.y), stacked);
  int quad = int(gl_FragCoord.x) - offset;
  vec4 sum = vec4(0.);
  int i = 0;
  do {
    ivec2 pixel = divide(i, size.x).yx;
    sum += at(map, pixel.x * quads + quad, picture.y * size.y + pixel.y, picture.x);
  } while (++i < size.x * size.y);
  result[0] = sum / float(size.x * size.y);
}`,
};
