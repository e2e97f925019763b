/** Stands for libheif in the package's worker. The library itself stays a file of its own, as the LGPL asks. */
import { bundledAddress } from './fetch';

export default async function load(): Promise<unknown> {
  const library: { default: () => unknown } = await import(bundledAddress('sdk/libheif.js'));
  return library.default();
}
