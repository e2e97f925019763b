/** Runs a list of layers on a device. */
import { LINEAR, RELU, RELU6, type Kernels } from '../backends/kernels';
import { dispose, type Tensor } from '../backends/tensors';
import { disposedOf } from '../math/errors';
import { joined, pick } from '../math/numbers';
import type { Batch } from './backbone';
import type { Layer } from './graph';
import { kernelAndBias, type Weights } from './weights';

/** A kernel and its bias as the one matrix that the kernels take. With `planes`, zeros follow, as Adam's moments. */
export function uploadWeights(kernels: Kernels, weights: Weights, name: string, planes?: number): Tensor {
  const [kernel, bias] = kernelAndBias(weights, name);
  const [size, outputs] = [kernel, bias].map((weight) => (weight.halves ?? weight.values).length);
  const shape = [...(planes ? [planes] : []), size / outputs + 1, outputs];
  if (kernels.uploadHalves && kernel.halves && bias.halves)
    return kernels.uploadHalves([kernel.halves, bias.halves], shape);
  return kernels.upload(joined([kernel.values, bias.values]), shape);
}

export class Network {
  /** Each layer's weights, by name. Fine-tuning replaces those of the later layers. */
  readonly weights: Record<string, Tensor> = {};
  /** By map, the last layer that reads it. */
  private readonly lastReaders = new Map<number, Layer>();
  private disposed = false;

  constructor(
    readonly kernels: Kernels,
    private readonly layers: readonly Layer[],
    weights: Weights,
  ) {
    for (const layer of layers) {
      if ('weights' in layer) this.weights[layer.weights] = uploadWeights(kernels, weights, layer.weights);
      for (const input of layer.inputs) this.lastReaders.set(input, layer);
    }
  }

  private apply(layer: Layer, [map, other]: Tensor[]): Tensor {
    const { kernels } = this;
    if (layer.kind === 'halve') return kernels.maxPool(map);
    if (layer.kind === 'add-enlarged') return kernels.upsampleAdd(map, other);
    const weights = this.weights[layer.weights];
    const activation = layer.relu === 6 ? RELU6 : layer.relu ? RELU : LINEAR;
    if (layer.kind === 'stem') return kernels.stem(map, weights, layer.size, activation);
    if (layer.kind === 'depthwise') return kernels.depthwise(map, weights, layer.stride, activation);
    return kernels.pointwise(map, weights, activation, other);
  }

  /**
   * Runs inside a `tidy`, and gives the maps by number. Each is freed after its last reader, unless it is `kept`.
   * `onMap` sees each as it is made.
   */
  run(
    { values, width, height }: Batch,
    kept: readonly number[],
    onMap?: (map: Tensor, number: number) => void,
  ): Tensor[] {
    if (this.disposed) throw disposedOf();
    const maps: Tensor[] = [];
    const shape = [values.length / (3 * width * height), height, width, 3];
    maps[this.layers[0].inputs[0]] = this.kernels.upload(values, shape);
    for (const layer of this.layers) {
      maps[layer.output] = this.apply(layer, pick(maps, layer.inputs));
      onMap?.(maps[layer.output], layer.output);
      for (const input of layer.inputs)
        if (this.lastReaders.get(input) === layer && !kept.includes(input)) maps[input].dispose();
    }
    return maps;
  }

  dispose(): void {
    this.disposed = true;
    dispose(Object.values(this.weights));
  }
}
