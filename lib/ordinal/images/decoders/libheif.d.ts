/** The part of libheif's WASM build that is used. The package has no types for this entry. */
declare module 'libheif-js/libheif-wasm/libheif-bundle.mjs' {
  export interface HeifImage {
    handle: unknown;
    get_width(): number;
    get_height(): number;
    is_primary(): boolean;
    free(): void;
  }

  export interface Decoded {
    /** Set on failure. */
    code?: unknown;
    message?: string;
    image: unknown;
    channels: { width: number; height: number; stride: number; data: Uint8Array }[];
  }

  export interface Libheif {
    HeifDecoder: new () => { decoder: unknown; decode(bytes: Uint8Array): HeifImage[] };
    HeifImage: new (handle: unknown) => HeifImage;
    /** A handle, or a failure with a `code`. */
    heif_js_context_get_image_handle(context: unknown, id: number): { code?: unknown };
    heif_colorspace_RGB: unknown;
    heif_chroma_interleaved_RGBA: unknown;
    heif_js_decode_image2(handle: unknown, colorspace: unknown, chroma: unknown): Decoded | Promise<Decoded>;
    heif_image_release(image: unknown): void;
    heif_context_free(context: unknown): void;
  }

  export default function load(): Libheif | Promise<Libheif>;
}
