/**
 * A TensorFlow.js back end that holds each tensor in an array texture, four channels to a texel. The stock one packs
 * 2×2 patches and writes one texel a fragment, which reads twice as much for each product.
 *
 * A map's pictures are dealt out over up to four layers, and lie one below the other in each. A fragment works on the
 * same pixel of every layer at once, so the weights that it reads serve four pictures. A texture's numbers are then in
 * the tensor's own order, and go to and from the GPU as they are.
 */
import { KernelBackend, tensorOf, type Tensor } from '../tensors';

/** A free texture is deleted once it has not been wanted for this many reads. */
const IDLE_READS = 200;

export interface Texture {
  /** In texels. */
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly channels: 3 | 4;
  readonly handle: WebGLTexture;
  framebuffer?: WebGLFramebuffer;
}

type Layout = Omit<Texture, 'handle'>;

function layoutOf(shape: readonly number[]): Layout {
  const last = shape[shape.length - 1];
  if (shape.length < 4) {
    return { width: last / 4, height: shape[shape.length - 2], layers: shape.length === 3 ? shape[0] : 1, channels: 4 };
  }
  const [pictures, height, width] = shape;
  const layers = pictures <= 2 ? pictures : 4;
  const channels = last === 3 ? 3 : 4;
  return { width: (width * last) / channels, height: Math.ceil(pictures / layers) * height, layers, channels };
}

function keyOf({ width, height, layers, channels }: Layout): string {
  return `${width} ${height} ${layers} ${channels}`;
}

export class TextureBackend extends KernelBackend {
  private readonly used = new Map<object, Texture>();
  private readonly free = new Map<string, { texture: Texture; since: number }[]>();
  private readonly largest: number;
  private reads = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    super();
    this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  private create(layout: Layout): Texture {
    const { gl } = this;
    const { width, height, layers, channels } = layout;
    if (Math.max(width, height) > this.largest)
      throw new Error(`The GPU has no memory for a ${width} × ${height} texture`);
    const handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, handle);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, channels === 3 ? gl.RGB32F : gl.RGBA32F, width, height, layers);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return { ...layout, handle };
  }

  allocate<T extends Tensor>(shape: number[]): T {
    const layout = layoutOf(shape);
    const dataId = {};
    this.used.set(dataId, this.free.get(keyOf(layout))?.pop()?.texture ?? this.create(layout));
    return tensorOf(this, dataId, shape);
  }

  textureOf({ dataId }: Tensor): Texture {
    return this.used.get(dataId) as Texture;
  }

  upload<T extends Tensor>(values: Float32Array, shape: number[]): T {
    const { gl } = this;
    const tensor = this.allocate<T>(shape);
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

  /** With the padding of a map whose pictures do not fill its layers. */
  override readSync(dataId: object): Float32Array {
    const { gl } = this;
    const texture = this.used.get(dataId) as Texture;
    const { width, height, layers } = texture;
    const values = new Float32Array(4 * width * height * layers);
    this.aimAt(texture);
    for (let layer = 0; layer < layers; layer++) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + layer);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, values, 4 * width * height * layer);
    }
    if (++this.reads % IDLE_READS === 0) this.deleteIdle();
    return values;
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

  override disposeData(dataId: object): boolean {
    const texture = this.used.get(dataId) as Texture;
    this.used.delete(dataId);
    const key = keyOf(texture);
    this.free.set(key, [...(this.free.get(key) ?? []), { texture, since: this.reads }]);
    return true;
  }
}
