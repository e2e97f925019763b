import type { Backbone } from '../core/backbone';
import type { Kernels } from './kernels/kernels';
import { MobileNet, type Batch } from './mobilenet';

export interface Extractor {
  /** The pictures' feature vectors, end to end. */
  features(batch: Batch): Float32Array;
  dispose(): void;
}

export async function openExtractor(kernels: Kernels, backbone: Backbone): Promise<Extractor> {
  if (backbone.kind === 'mobilenet-v2') return new MobileNet(kernels, backbone.weights);
  return (await import('./stock-mobilenet')).openStock(kernels, backbone.stock);
}
