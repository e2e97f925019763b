import type { Backbone } from './backbone';
import type { Kernels } from '../backends/kernels';
import { MobileNet, type Batch } from './mobilenet';

export interface Extractor {
  /** The pictures' feature vectors, end to end. The device starts at once, and `batch` may be reused on return. */
  features(batch: Batch): Promise<Float32Array>;
  dispose(): void;
}

/** A backbone is plain data, so it can be posted to another worker and opened there too. */
export async function openExtractor(kernels: Kernels, backbone: Backbone): Promise<Extractor> {
  if (backbone.kind === 'mobilenet-v2') return new MobileNet(kernels, backbone.weights);
  return (await import('./stock-mobilenet')).openStock(kernels, backbone.stock);
}
