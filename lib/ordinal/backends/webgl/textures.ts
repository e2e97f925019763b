/**
 * Holds each tensor in an array texture, four channels to a texel. TensorFlow.js packs 2×2 patches and writes one texel
 * a fragment, which reads twice as much for each product.
 */
import { DeviceFault } from '../../math/errors';
import type { Size } from '../../math/types';
import { tensorBudget } from '../memory-budget';
import { Tensor } from '../tensors';
import { fitsIn, layoutOf, layersFor, type Layout, type MostLayers } from './layout';
import { rendererOf } from './renderer';

/** These hold all the layers of a draw in a small memory on the chip, where eight of float32 fit badly or not at all. */
const TILED_RENDERER = /apple|adreno|mali|powervr/i;
/** A free texture is deleted once it has not been wanted for this many reads. */
const IDLE_READS = 200;

export interface Texture extends Layout {
  readonly handle: WebGLTexture;
  /** The texture's size with its padding, which nothing reads or writes. */
  readonly stored: Size;
  framebuffer?: WebGLFramebuffer;
}

/** Mesa compiles a shader again for each way in which its textures' sides are powers of two or not, so none is. */
function padded(side: number, largest: number): number {
  return (side & (side - 1)) === 0 && side < largest ? Math.max(3, side + 1) : side;
}

function keyOf({ width, height, layers, channels, folds }: Layout): string {
  return `${width} ${height} ${layers} ${channels} ${folds}`;
}

/** A texel is four float32. A GPU pads one of three channels to that. */
function bytesOf({ stored, layers }: Pick<Texture, 'stored' | 'layers'>): number {
  return 16 * stored.width * stored.height * layers;
}

export class Textures {
  /** The free textures, by layout. */
  private readonly free = new Map<string, Texture[]>();
  /** The same textures, the longest idle first, each with the number of reads at which it was freed. */
  private readonly idle = new Map<Texture, number>();
  private readonly budget = tensorBudget();
  /** The size of all textures, in use or free. */
  private bytes = 0;
  private readonly largest: number;
  private widest: number;
  private reads = 0;
  private mostLayers?: MostLayers;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.widest = this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  /** Whether the GPU can draw to so many float32 layers at once. */
  canDrawTo(layers: number): boolean {
    const { gl } = this;
    if (layers > (gl.getParameter(gl.MAX_DRAW_BUFFERS) as number)) return false;
    const trial = this.allocate([layers, 1, 4]);
    this.aimAt(this.textureOf(trial));
    const able = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
    trial.dispose();
    return able;
  }

  /** Only a batch of more than four needs to know, so a first reading does not wait for the trial. */
  private mostLayersFor(shape: readonly number[]): MostLayers {
    if (shape.length < 4 || shape[0] <= 4) return 4;
    return (this.mostLayers ??= !TILED_RENDERER.test(rendererOf(this.gl)) && this.canDrawTo(8) ? 8 : 4);
  }

  layersFor(pictures: number): number {
    return layersFor(pictures, this.mostLayersFor([pictures, 1, 1, 4]));
  }

  canHold(shape: readonly number[]): boolean {
    return fitsIn(layoutOf(shape, this.largest, this.mostLayersFor(shape)), this.largest);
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
    const stored = { width: padded(width, this.largest), height: padded(height, this.largest) };
    this.bytes += bytesOf({ stored, layers });
    this.deleteIdleWhile(() => this.bytes > this.budget);
    const handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, handle);
    const format = channels === 3 ? gl.RGB32F : gl.RGBA32F;
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, format, stored.width, stored.height, layers);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return { ...layout, stored, handle };
  }

  allocate(shape: readonly number[]): Tensor {
    const layout = layoutOf(shape, this.widest, this.mostLayersFor(shape));
    const key = keyOf(layout);
    const free = this.free.get(key) ?? [];
    this.free.set(key, free);
    const texture = free.pop() ?? this.create(layout);
    this.idle.delete(texture);
    return new Tensor(shape, texture, () => {
      free.push(texture);
      this.idle.set(texture, this.reads);
    });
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
    const format = channels === 3 ? gl.RGB : gl.RGBA;
    gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, 0, width, height, layers, format, gl.FLOAT, all);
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
    this.reads++;
    this.deleteIdleWhile((since) => since < this.reads - IDLE_READS);
    const texture = this.textureOf(tensor);
    this.aimAt(texture);
    return texture;
  }

  private deleteIdleWhile(goesOn: (since: number) => boolean): void {
    for (const [texture, since] of this.idle) {
      if (!goesOn(since)) return;
      this.idle.delete(texture);
      // Of its layout, it is the longest idle too.
      this.free.get(keyOf(texture))?.shift();
      this.bytes -= bytesOf(texture);
      this.gl.deleteFramebuffer(texture.framebuffer ?? null);
      this.gl.deleteTexture(texture.handle);
    }
  }
}
