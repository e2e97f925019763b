/** Compiles the SIMD kernels, with and without fused multiply-add. */
import asc from 'assemblyscript/asc';

const SOURCE = 'lib/ordinal/network/wasm/simd/index.ts';
const VARIANTS = { 'kernels.wasm': 'simd', 'kernels-fused.wasm': 'simd,relaxed-simd' };
/** The runtime is there for its allocator alone. With no `abort` to call, a failure is a trap. */
const OPTIONS = ['-O3', '--runtime', 'minimal', '--use', 'abort=', '--noAssert'];

export async function buildKernels(folder: string): Promise<void> {
  for (const [name, features] of Object.entries(VARIANTS)) {
    const { error, stderr } = await asc.main([SOURCE, ...OPTIONS, '--enable', features, '-o', `${folder}/${name}`]);
    if (error) throw new Error(`${SOURCE} does not compile.\n${stderr.toString()}`);
  }
}
