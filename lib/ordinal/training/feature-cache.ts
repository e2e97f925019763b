/** Features or pixels by number, in bounded memory. Past the budget they become blobs, which the browser pages to disk. */
export class FeatureCache {
  private readonly items = new Map<number, ArrayBuffer | Blob>();

  constructor(private budget: number) {}

  put(key: number, bytes: ArrayBuffer): void {
    this.budget -= bytes.byteLength;
    this.items.set(key, this.budget >= 0 ? bytes : new Blob([bytes]));
  }

  async get(key: number): Promise<ArrayBuffer | undefined> {
    const item = this.items.get(key);
    return item instanceof Blob ? item.arrayBuffer() : item;
  }

  /** Gets an item for the last time. */
  async take(key: number): Promise<ArrayBuffer | undefined> {
    const bytes = await this.get(key);
    if (this.items.get(key) instanceof ArrayBuffer) this.budget += bytes?.byteLength ?? 0;
    this.items.delete(key);
    return bytes;
  }
}
