/**
 * All that the engine needs from where it runs. `browser/` and `node/` each hold the four parts, and the `imports` of
 * package.json choose between them. The parts are apart so that a page loads no decoder, and a prediction no database.
 */
import type { Endpoint } from 'comlink';
import type { FileInput, Picture } from '../api';
import type { Kernels } from '../backends/kernels';
import type { Pixels } from '../images/decoders/channels';
import type { PictureHeader } from '../images/headers/header';
import type { PixelSource, Raster } from '../images/loops';
import type { Extractor } from '../models/backbone';

export interface WorkerHandle {
  readonly endpoint: Endpoint;
  /** Only a busy worker keeps a program from ending. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** A picture on its way to a worker, in the form that suits its host. */
export interface SentPicture {
  name: string;
  copy?: Blob;
  readonly content: unknown;
}

/** `#host`: for the caller's thread. */
export interface Host {
  /** `assets` is the folder that holds `sdk/` and `models/`: the root of a built site. */
  configure(options: { assets: string | URL }): void;
  assetUrl(path: string): string;
  /** A caller's address or path as an absolute address, which means the same in every worker. */
  resolveUrl(address: string): string;
  fetchAsset(url: string, cache?: 'default' | 'reload'): Promise<Response>;

  /** `onEnd` is told when the worker fails to start, or dies. */
  startWorker(name: string, onEnd: (error: Error) => void): WorkerHandle;
  /** How many workers are worth running side by side. */
  cores(): number;
  /** Whether a worker can be handed the caller's files as they are. */
  workersReadFiles(): boolean;
  /** Makes ready for `startNative` in a worker. It throws where that cannot work. */
  prepareNative(): void;

  /** Whether the address names a file on this computer. */
  isPath(address: string | URL): boolean;
  openFile(file: FileInput): Promise<Blob>;
  /** Each file, and all that is inside each folder, named by its path. */
  openFiles(files: readonly FileInput[]): AsyncIterable<File>;
  /** Takes the picture as it is now. `send` gives a copy of that for each try at a worker. */
  takePicture<T>(
    picture: Picture,
    use: (send: () => Promise<SentPicture>) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T>;
  /** An argument for a worker's call, from which `borrowFiles` gives the files back. Their bytes are not copied. */
  lendFiles(files: readonly Blob[]): unknown;

  clearWorkspace(name: string): Promise<void>;
  whileAwake<T>(work: () => Promise<T>): Promise<T>;
  /** Shows an error that no caller waits for. */
  reportError(error: unknown): void;
}

export interface Decoded extends PixelSource {
  close(): void;
}

export interface GpuOptions {
  /** Which GPU to ask for, where there are two. */
  readonly powerPreference?: 'high-performance';
  /** Gives the CPU's kernels. With a rival, a GPU that is no faster than those does not count. */
  readonly rival?: () => Promise<Kernels | undefined>;
}

/** `#host/worker`: for a worker. */
export interface WorkerHost {
  /** Answers the caller's calls. It settles once the caller can tell if this worker dies. */
  serve(api: object): Promise<void>;
  receivePicture(picture: SentPicture): Promise<Blob | Decoded>;
  borrowFiles(lent: unknown): Promise<readonly Blob[]>;

  /** Upright, in sRGB. It rejects if the host lacks the format. */
  decode(file: Blob, header: PictureHeader): Promise<Decoded>;
  /** The computer's memory, if the host tells. */
  gigabytes(): number | undefined;
  /** Runs `work` while it holds some of the `total` slots that all the workers share. */
  withSlots<T>(count: number, total: number, work: () => Promise<T>): Promise<T>;
  fromPixels(pixels: Pixels): Promise<Decoded>;
  encodeJpeg(raster: Raster): Promise<Blob>;
  /** Rejects where the host would give wrong pixels. */
  testDecoding(): Promise<void>;
}

/** `#host/device`: for a worker that runs networks. */
export interface DeviceHost {
  /** Gives the GPU's kernels, or what stands against them. It is undefined on a host that never has a GPU. */
  readonly startGpu: ((options: GpuOptions) => Promise<Kernels | string>) | undefined;
  /** Runs an ONNX graph as native code. It is undefined on a host that cannot. */
  readonly startNative: ((onnx: Uint8Array) => Promise<Extractor>) | undefined;
}

export type Table = 'features' | 'checkpoints';

/** Plain data under keys, which outlasts the program. */
export interface Store {
  get(table: Table, keys: readonly string[]): Promise<unknown[]>;
  put(table: Table, entries: readonly (readonly [key: string, value: unknown])[]): Promise<void>;
  /** Deletes all but the keys that start with `prefix`, which is a SHA-256 in hex. Without one, it deletes all. */
  keepOnly(table: Table, prefix?: string): Promise<void>;
  close(): void;
}

/** `#host/store`: for a workspace. */
export interface StoreHost {
  openStore(workspace: string): Store;
  /** The workspace that keeps what was downloaded from a hub, for every run of this user or site. */
  downloadsWorkspace(): string;
}
