export { adam } from './adam';
export { addDepthwiseWeightGradient, depthwise, depthwiseInputGradient } from './depthwise';
export { addEnlarged, gatherWindows, halve, putMeans, squaredDeviations } from './maps';
export { addPointwiseInputGradient, pointwise, pointwiseWeightGradient, meansInputGradient } from './pointwise';
export { widen } from './widen';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}
