type Bytes = Uint8Array<ArrayBuffer>;

/** Gives the bytes from `start` up to `end`. */
export type Read = (start: number, end: number) => Promise<Bytes>;

const CHUNK = 1 << 20;

/**
 * A file whose bytes are elsewhere, and are fetched as they are read. Node cannot send its own such files to a worker,
 * and cuts their size to 32 bits. Only these methods see the bytes: `new Blob([file])` does not.
 */
export class LazyFile extends File {
  constructor(
    name: string,
    private readonly length: number,
    private readonly read: Read,
  ) {
    super([], name);
    Object.defineProperty(this, 'size', { value: length });
  }

  override slice(start = 0, end = this.length): LazyFile {
    const [from, to] = [start, end].map((at) => Math.max(0, Math.min(this.length, at < 0 ? this.length + at : at)));
    return new LazyFile('', Math.max(0, to - from), (first, last) => this.read(from + first, from + last));
  }

  override bytes(): Promise<Bytes> {
    return this.read(0, this.length);
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer;
  }

  override async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  override stream(): ReadableStream<Bytes> {
    let at = 0;
    return new ReadableStream({
      pull: async (stream) =>
        at < this.length
          ? stream.enqueue(await this.read(at, (at = Math.min(this.length, at + CHUNK))))
          : stream.close(),
    });
  }
}
