export { adam } from './adam';
export { addDepthwiseGradient, depthwise, throughDepthwise } from './depthwise';
export { addEnlarged, gatherWindows, halve, putMeans } from './maps';
export { addThroughPointwise, pointwise, pointwiseGradient, throughMeans } from './pointwise';
