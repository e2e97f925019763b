/** Compiles and runs shaders. Every size is a uniform, so a shader serves all layers, and all networks. */
import type { Tensor } from '../tensors';
import type { TextureBackend } from './textures';

/**
 * GLSL with two additions. `at(name, x, y, layer)` reads a texel of the tensor `name`, which needs no declaration. A
 * line that holds a `#` is written once for each layer of the maps, with its number there.
 */
export interface Shader {
  readonly source: string;
  /** How many layers it writes, if not as many as it works on. */
  readonly outputs?: number;
}

export type Uniforms = Record<string, Tensor | number | readonly number[]>;

interface Program {
  readonly handle: WebGLProgram;
  uniforms?: { name: string; type: GLenum; location: WebGLUniformLocation | null }[];
}

/** Ends the name of the uniform that holds the size of a tensor's texel. */
const TEXEL = 'Texel';
const COVER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0., 1.); }`;

function fragmentSource({ source, outputs }: Shader, layers: number): string {
  const unrolled = source.replace(/^.*#.*$/gm, (line) =>
    Array.from({ length: layers }, (_, layer) => line.replaceAll('#', String(layer))).join('\n'),
  );
  const read = /\bat\((\w+),/g;
  const tensors = new Set(Array.from(source.matchAll(read), ([, name]) => name));
  return `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2DArray;
// Sampling the middle of a texel is exact, and on Mesa half again as fast as texelFetch.
#define at(tensor, texel, x, y, layer) textureLod(tensor, vec3((vec2(x, y) + .5) * texel, layer), 0.)
${Array.from(tensors, (name) => `uniform sampler2DArray ${name}; uniform vec2 ${name}${TEXEL};`).join('\n')}
layout(location = 0) out vec4 result[${outputs ?? layers}];
// The quotient and the remainder. GPUs divide integers slowly, and floats are exact at a texture's sizes.
ivec2 divide(int a, int b) {
  int quotient = int((float(a) + .5) / float(b));
  return ivec2(quotient, a - quotient * b);
}
bool inside(ivec2 pixel, ivec2 size) { return all(lessThan(uvec2(pixel), uvec2(size))); }
${unrolled.replace(read, `at($1, $1${TEXEL},`)}`;
}

export class Programs {
  private readonly programs = new Map<Shader, Program[]>();
  private readonly cover: WebGLShader;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly backend: TextureBackend,
  ) {
    gl.getExtension('KHR_parallel_shader_compile');
    this.cover = this.compile(gl.VERTEX_SHADER, COVER);
  }

  private compile(type: GLenum, source: string): WebGLShader {
    const shader = this.gl.createShader(type);
    if (!shader) throw new Error('The WebGL context was lost');
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    return shader;
  }

  /** Starts to compile a shader, and does not wait for it, so that the driver can work on several at once. */
  prepare(shader: Shader, layers: number): Program {
    const { gl } = this;
    const variants = this.programs.get(shader) ?? [];
    this.programs.set(shader, variants);
    if (variants[layers]) return variants[layers];
    const handle = gl.createProgram();
    gl.attachShader(handle, this.cover);
    gl.attachShader(handle, this.compile(gl.FRAGMENT_SHADER, fragmentSource(shader, layers)));
    gl.linkProgram(handle);
    return (variants[layers] = { handle });
  }

  private uniformsOf({ handle }: Program): NonNullable<Program['uniforms']> {
    const { gl } = this;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const logs = (gl.getAttachedShaders(handle) ?? []).map((shader) => gl.getShaderInfoLog(shader));
      throw new Error(gl.isContextLost() ? 'The WebGL context was lost' : `A shader failed: ${logs.join(' ')}`);
    }
    return Array.from({ length: gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number }, (_, i) => {
      const { name, type } = gl.getActiveUniform(handle, i) as WebGLActiveInfo;
      return { name, type, location: gl.getUniformLocation(handle, name) };
    });
  }

  /** One draw, over all of `output` or over some columns of its texels. `like` is a map with the layers to work on. */
  draw(
    shader: Shader,
    like: Tensor,
    output: Tensor,
    uniforms: Uniforms,
    columns?: [start: number, count: number],
  ): void {
    const { gl, backend } = this;
    const program = this.prepare(shader, backend.textureOf(like).layers);
    program.uniforms ??= this.uniformsOf(program);
    gl.useProgram(program.handle);
    let unit = 0;
    for (const { name, type, location } of program.uniforms) {
      const value = uniforms[name];
      if (type === gl.SAMPLER_2D_ARRAY) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, backend.textureOf(value as Tensor).handle);
        gl.uniform1i(location, unit++);
      } else if (name.endsWith(TEXEL)) {
        const { width, height } = backend.textureOf(uniforms[name.slice(0, -TEXEL.length)] as Tensor);
        gl.uniform2f(location, 1 / width, 1 / height);
      } else if (type === gl.FLOAT) gl.uniform1f(location, value as number);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value as number[]);
      else if (type === gl.INT_VEC2) gl.uniform2iv(location, value as number[]);
      else gl.uniform1i(location, value as number);
    }
    const target = backend.textureOf(output);
    backend.aimAt(target);
    const [start, count] = columns ?? [0, target.width];
    gl.viewport(start, 0, count, target.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
