import type { Backbone } from './backbone';
import type { Kernels } from '../backends/kernels';
import { MobileNet, type Batch } from './mobilenet';

export interface Extractor {
  /** Sets the device to work. The function that it returns gives the pictures' feature vectors, end to end. */
  beginFeatures(batch: Batch): () => Float32Array;
  dispose(): void;
}

export async function openExtractor(kernels: Kernels, backbone: Backbone): Promise<Extractor> {
  if (backbone.kind === 'mobilenet-v2') return new MobileNet(kernels, backbone.weights);
  return (await import('./stock-mobilenet')).openStock(kernels, backbone.stock);
}
