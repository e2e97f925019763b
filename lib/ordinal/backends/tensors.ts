/** Numbers on a device. Garbage collection does not free them, so each is disposed of, by hand or by a `tidy`. */

let live = 0;
let scope: Set<Tensor> | undefined;
let tfjsCount: (() => number) | undefined;

/** `Place` is where its back end holds the numbers: an address, or a texture. */
export class Tensor<Place = unknown> {
  readonly size: number;
  private disposed = false;

  constructor(
    readonly shape: readonly number[],
    private readonly where: Place,
    private readonly free: () => void,
  ) {
    this.size = shape.reduce((size, side) => size * side);
    live++;
    scope?.add(this);
  }

  /** The place of a disposed tensor may hold another's numbers by now. */
  get place(): Place {
    if (this.disposed) throw new Error('A tensor was used after it was disposed of');
    return this.where;
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    live--;
    this.free();
  }
}

export function dispose(tensors: Iterable<Tensor>): void {
  for (const tensor of tensors) tensor.dispose();
}

/** Disposes of the tensors that `work` makes before it returns, unless it keeps them. */
export function tidy<T>(work: () => T): T {
  const outer = scope;
  const made = new Set<Tensor>();
  scope = made;
  try {
    return work();
  } finally {
    scope = outer;
    dispose(made);
  }
}

export function keep(tensor: Tensor): Tensor {
  scope?.delete(tensor);
  return tensor;
}

/** TensorFlow.js counts its own tensors, once it is loaded. */
export function countTfjsTensors(count: () => number): void {
  tfjsCount = count;
}

export function tensorCount(): number {
  return live + (tfjsCount?.() ?? 0);
}
