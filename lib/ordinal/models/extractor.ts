import type { Kernels } from '../backends/kernels';
import { unreachable } from '../math/errors';
import type { StockSource } from '../math/types';
import { isOwn, type Backbone, type Extractor } from './backbone';
import { FeatureNetwork } from './feature-network';

export type { Extractor };

/** TensorFlow.js is loaded only for a stock backbone. */
export async function openExtractor(kernels: Kernels, backbone: Backbone): Promise<Extractor> {
  if (isOwn(backbone)) return new FeatureNetwork(kernels, backbone);
  return (await import('./stock-mobilenet').catch(unreachable)).openStock(kernels, backbone.stock);
}

export async function importStock(kernels: Kernels, source: StockSource): Promise<Backbone> {
  return (await import('./stock-mobilenet').catch(unreachable)).fetchStock(kernels, source);
}
