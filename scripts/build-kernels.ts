/** Compiles the SIMD code: the networks' kernels, with and without fused multiply-add, and the loops over pixels. */
import asc from 'assemblyscript/asc';

/** Its runtime is there for the allocator alone. */
const NETWORK = ['lib/ordinal/backends/wasm/simd/index.ts', '--runtime', 'minimal'];
const BINARIES: Record<string, string[]> = {
  'kernels.wasm': [...NETWORK, '--enable', 'simd'],
  'kernels-fused.wasm': [...NETWORK, '--enable', 'simd,relaxed-simd'],
  'kernels-pixels.wasm': ['lib/ordinal/images/simd/index.ts', '--runtime', 'stub', '--enable', 'simd'],
};
/** With no `abort` to call, a failure is a trap. */
const OPTIONS = ['-O3', '--use', 'abort=', '--noAssert'];

export async function buildKernels(folder: string, names = Object.keys(BINARIES)): Promise<void> {
  for (const name of names) {
    const [source, ...options] = BINARIES[name];
    const { error, stderr } = await asc.main([source, ...options, ...OPTIONS, '-o', `${folder}/${name}`]);
    if (error) throw new Error(`${source} does not compile.\n${stderr.toString()}`);
  }
}
