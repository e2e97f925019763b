/** Not by streaming, which needs a content type that some hosts do not send. */
export async function instantiate(url: string): Promise<WebAssembly.Instance> {
  return (await WebAssembly.instantiate(await (await fetch(url)).arrayBuffer())).instance;
}
