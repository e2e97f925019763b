/** Compiles and runs shaders. Every size is a uniform, so a shader serves all layers, and all networks. */
import type { Tensor } from '../tensors';
import { checkNotLost, contextLost, selfTestFault } from './faults';
import type { Textures } from './textures';

/**
 * GLSL with two additions. `at(name, x, y, layer)` reads a texel of the tensor `name`, which needs no declaration. A
 * line that holds a `#` is written once for each layer of the maps, with its number there.
 */
export interface Shader {
  readonly source: string;
  /** How many layers it writes, if not as many as it works on. */
  readonly outputs?: number;
}

/** What a shader is compiled for. Only a draw that meets a folded map pays for the arithmetic of folding. */
export interface Variant {
  readonly layers: number;
  readonly folded: boolean;
}

export type Uniforms = Record<string, Tensor | number | readonly number[]>;

interface Program {
  readonly handle: WebGLProgram;
  uniforms?: { name: string; type: GLenum; location: WebGLUniformLocation | null }[];
}

/** Ends the name of the uniform that holds the size of a tensor's texel. */
const TEXEL = 'Texel';
/** Ends the name of the one that holds its texture's width and its folds. */
const FOLD = 'Fold';
/** With these, a shader sees its output and its inputs as if they were not folded. */
const FOLDING = `
uniform ivec2 result${FOLD};
vec2 unfoldedFragment() {
  ivec2 y = divide(int(gl_FragCoord.y), result${FOLD}.y);
  return vec2(gl_FragCoord.x + float(y.y * result${FOLD}.x), float(y.x) + .5);
}
vec2 folded(int x, int y, ivec2 fold) {
  ivec2 part = divide(x, fold.x);
  return vec2(part.y, y * fold.y + part.x);
}`;
const COVER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0., 1.); }`;

function fragmentSource({ source, outputs }: Shader, { layers, folded }: Variant): string {
  const unrolled = source.replace(/^.*#.*$/gm, (line) =>
    Array.from({ length: layers }, (_, layer) => line.replaceAll('#', String(layer))).join('\n'),
  );
  const read = /\bat\((\w+),/g;
  const tensors = new Set(Array.from(source.matchAll(read), ([, name]) => name));
  const body = unrolled.replace(read, `at($1, $1${TEXEL}, $1${FOLD},`);
  const place = folded ? 'folded(x, y, fold)' : 'vec2(x, y)';
  return `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2DArray;
// Sampling the middle of a texel is exact, and on Mesa half again as fast as texelFetch.
#define at(tensor, texel, fold, x, y, layer) textureLod(tensor, vec3((${place} + .5) * texel, layer), 0.)
${Array.from(tensors, (name) => `uniform sampler2DArray ${name}; uniform vec2 ${name}${TEXEL}; uniform ivec2 ${name}${FOLD};`).join('\n')}
layout(location = 0) out vec4 result[${outputs ?? layers}];
// The quotient and the remainder. GPUs divide integers slowly, and floats are exact at a texture's sizes.
ivec2 divide(int a, int b) {
  int quotient = int((float(a) + .5) / float(b));
  return ivec2(quotient, a - quotient * b);
}
${folded ? FOLDING + body.replaceAll('gl_FragCoord', 'unfoldedFragment()') : body}`;
}

export class Programs {
  private readonly programs = new Map<Shader, Program[]>();
  private readonly cover: WebGLShader;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly textures: Textures,
  ) {
    gl.getExtension('KHR_parallel_shader_compile');
    this.cover = this.compile(gl.VERTEX_SHADER, COVER);
  }

  private compile(type: GLenum, source: string): WebGLShader {
    const shader = this.gl.createShader(type);
    if (!shader) throw contextLost();
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    return shader;
  }

  /** Starts to compile a shader, and does not wait for it, so that the driver can work on several at once. */
  prepare(shader: Shader, variant: Variant): Program {
    const { gl } = this;
    const variants = this.programs.get(shader) ?? [];
    this.programs.set(shader, variants);
    const index = 2 * (shader.source.includes('#') ? variant.layers : 0) + Number(variant.folded);
    if (variants[index]) return variants[index];
    const handle = gl.createProgram();
    gl.attachShader(handle, this.cover);
    gl.attachShader(handle, this.compile(gl.FRAGMENT_SHADER, fragmentSource(shader, variant)));
    gl.linkProgram(handle);
    return (variants[index] = { handle });
  }

  private uniformsOf({ handle }: Program): NonNullable<Program['uniforms']> {
    const { gl } = this;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const logs = (gl.getAttachedShaders(handle) ?? []).map((shader) => gl.getShaderInfoLog(shader));
      checkNotLost(gl);
      throw selfTestFault(`a shader does not compile: ${logs.join(' ').trim()}`);
    }
    return Array.from({ length: gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number }, (_, i) => {
      const { name, type } = gl.getActiveUniform(handle, i) as WebGLActiveInfo;
      return { name, type, location: gl.getUniformLocation(handle, name) };
    });
  }

  /** One draw, over all of `output` or over some columns of its texels. */
  draw(
    shader: Shader,
    variant: Variant,
    output: Tensor,
    uniforms: Uniforms,
    columns?: [start: number, count: number],
  ): void {
    const { gl, textures } = this;
    const program = this.prepare(shader, variant);
    program.uniforms ??= this.uniformsOf(program);
    gl.useProgram(program.handle);
    const target = textures.textureOf(output);
    let unit = 0;
    for (const { name, type, location } of program.uniforms) {
      const value = uniforms[name];
      if (type === gl.SAMPLER_2D_ARRAY) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, textures.textureOf(value as Tensor).handle);
        gl.uniform1i(location, unit++);
      } else if (name.endsWith(TEXEL)) {
        const { width, height } = textures.textureOf(uniforms[name.slice(0, -TEXEL.length)] as Tensor).stored;
        gl.uniform2f(location, 1 / width, 1 / height);
      } else if (name.endsWith(FOLD)) {
        const tensor = name.slice(0, -FOLD.length);
        const { width, folds } = tensor === 'result' ? target : textures.textureOf(uniforms[tensor] as Tensor);
        gl.uniform2i(location, width, folds);
      } else if (type === gl.FLOAT) gl.uniform1f(location, value as number);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value as number[]);
      else if (type === gl.INT_VEC2) gl.uniform2iv(location, value as number[]);
      else gl.uniform1i(location, value as number);
    }
    textures.aimAt(target);
    const [start, count] = columns ?? [0, target.width];
    gl.viewport(start, 0, count, target.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
