/** Starts TensorFlow.js's WASM back end, and our SIMD module (simd/) in the same heap. */
import { setThreadsCount, setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { backend, env, findBackend, setBackend } from '@tensorflow/tfjs-core';

export type Simd = Record<
  | 'adam'
  | 'addDepthwiseGradient'
  | 'addEnlarged'
  | 'addThroughPointwise'
  | 'depthwise'
  | 'gatherWindows'
  | 'halve'
  | 'pointwise'
  | 'pointwiseGradient'
  | 'putMeans'
  | 'throughDepthwise'
  | 'throughMeans',
  (...parameters: number[]) => void
>;

async function compile(url: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetch(url)).arrayBuffer());
}

/** `folder` is the address of the binaries. */
export async function startModule(folder: string): Promise<{ heap: BackendWasm; simd: Simd } | undefined> {
  if (!findBackend('wasm')) {
    // Threads need headers that a static host does not send; off, a host that does send them behaves the same.
    env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
    setThreadsCount(1);
    setWasmPaths(folder);
  }
  // Fused multiply-add is a third faster, and a browser without it refuses the module.
  const compiling = compile(`${folder}kernels-fused.wasm`)
    .catch(() => compile(`${folder}kernels.wasm`))
    .catch(() => undefined);
  const [started, module] = await Promise.all([setBackend('wasm'), compiling]);
  if (!started || !module) return undefined;
  const heap = backend() as BackendWasm;
  const { memory } = (heap.wasm as unknown as { asm: { memory: WebAssembly.Memory } }).asm;
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  return { heap, simd: exports as Simd };
}
