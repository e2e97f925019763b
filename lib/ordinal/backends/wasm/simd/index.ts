export { adam } from './adam';
export { addDepthwiseWeightGradient, depthwise, depthwiseInputGradient } from './depthwise';
export { upsampleAdd, gatherWindows, maxPool, globalAveragePool, squaredDeviations } from './maps';
export { addPointwiseInputGradient, pointwise, pointwiseWeightGradient, poolInputGradient } from './pointwise';
export { widen } from './widen';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}
