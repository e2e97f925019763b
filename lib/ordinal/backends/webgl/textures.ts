/**
 * Holds each tensor in an array texture, four channels to a texel. TensorFlow.js packs 2×2 patches and writes one texel
 * a fragment, which reads twice as much for each product.
 */
import { DeviceFault } from '../../math/errors';
import { Tensor } from '../tensors';
import { fitsIn, layoutOf, type Layout } from './layout';

/** A free texture is deleted once it has not been wanted for this many reads. */
const IDLE_READS = 200;

export interface Texture extends Layout {
  readonly handle: WebGLTexture;
  framebuffer?: WebGLFramebuffer;
}

function keyOf({ width, height, layers, channels, folds }: Layout): string {
  return `${width} ${height} ${layers} ${channels} ${folds}`;
}

export class Textures {
  private readonly free = new Map<string, { texture: Texture; since: number }[]>();
  private readonly largest: number;
  private widest: number;
  private reads = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.widest = this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  canHold(shape: readonly number[]): boolean {
    return fitsIn(layoutOf(shape, this.largest), this.largest);
  }

  /** Folds the maps that `work` makes at a smaller width than the GPU's. */
  foldingAt<T>(width: number, work: () => T): T {
    this.widest = width;
    try {
      return work();
    } finally {
      this.widest = this.largest;
    }
  }

  private create(layout: Layout): Texture {
    const { gl } = this;
    const { width, height, layers, channels } = layout;
    if (!fitsIn(layout, this.largest))
      throw new DeviceFault('memory', `The GPU cannot hold a texture of ${width} × ${height}`);
    const handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, handle);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, channels === 3 ? gl.RGB32F : gl.RGBA32F, width, height, layers);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return { ...layout, handle };
  }

  allocate(shape: readonly number[]): Tensor {
    const layout = layoutOf(shape, this.widest);
    const key = keyOf(layout);
    const free = this.free.get(key) ?? [];
    this.free.set(key, free);
    const texture = free.pop()?.texture ?? this.create(layout);
    return new Tensor(shape, texture, () => free.push({ texture, since: this.reads }));
  }

  textureOf({ place }: Tensor): Texture {
    return place as Texture;
  }

  upload(values: Float32Array, shape: readonly number[]): Tensor {
    const { gl } = this;
    const tensor = this.allocate(shape);
    const { handle, width, height, layers, channels } = this.textureOf(tensor);
    const length = width * height * layers * channels;
    const all = values.length < length ? new Float32Array(length) : values;
    if (all !== values) all.set(values);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, handle);
    gl.texSubImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      0,
      0,
      0,
      width,
      height,
      layers,
      channels === 3 ? gl.RGB : gl.RGBA,
      gl.FLOAT,
      all,
    );
    return tensor;
  }

  /** Makes the texture the one that is drawn to and read from. */
  aimAt(texture: Texture): void {
    const { gl } = this;
    const known = texture.framebuffer;
    gl.bindFramebuffer(gl.FRAMEBUFFER, (texture.framebuffer ??= gl.createFramebuffer()));
    if (known) return;
    const places = Array.from({ length: texture.layers }, (_, layer) => gl.COLOR_ATTACHMENT0 + layer);
    places.forEach((place, layer) => gl.framebufferTextureLayer(gl.FRAMEBUFFER, place, texture.handle, 0, layer));
    gl.drawBuffers(places);
  }

  /** Aims at a tensor that is about to be read. */
  aimToRead(tensor: Tensor): Layout {
    if (++this.reads % IDLE_READS === 0) this.deleteIdle();
    const texture = this.textureOf(tensor);
    this.aimAt(texture);
    return texture;
  }

  private deleteIdle(): void {
    for (const textures of this.free.values()) {
      while (textures.length > 0 && textures[0].since < this.reads - IDLE_READS) {
        const [{ texture }] = textures.splice(0, 1);
        this.gl.deleteFramebuffer(texture.framebuffer ?? null);
        this.gl.deleteTexture(texture.handle);
      }
    }
  }
}
