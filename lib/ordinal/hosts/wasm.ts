import { fetchAsset } from '#host';

/** Not by streaming, which needs a content type that some servers do not send. */
export async function instantiate(url: string): Promise<WebAssembly.Instance> {
  return (await WebAssembly.instantiate(await (await fetchAsset(url)).arrayBuffer())).instance;
}
