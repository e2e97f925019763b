/** TensorFlow.js's own WASM back end, for the backbones that it runs. */
import { setThreadsCount, setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import { env, findBackend, setBackend } from '@tensorflow/tfjs-core';

/** `folder` is the address of its binaries. */
export async function startTfjs(folder: string): Promise<() => void> {
  if (!findBackend('wasm')) {
    // Threads need headers that a static host does not send; off, a host that does send them behaves the same.
    env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
    setThreadsCount(1);
    setWasmPaths(folder);
  }
  if (!(await setBackend('wasm'))) throw new Error(`WebAssembly did not start from ${folder}`);
  // Its faults are thrown where they happen.
  return () => undefined;
}
