export { adam } from './adam';
export { addDepthwiseGradient, depthwise, throughDepthwise } from './depthwise';
export { widen } from './halves';
export { addEnlarged, gatherWindows, halve, putMeans } from './maps';
export { addThroughPointwise, pointwise, pointwiseGradient, throughMeans } from './pointwise';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}
