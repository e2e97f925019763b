import type { Kernels } from '../backends/kernels';
import { unreachable } from '../math/errors';
import type { StockSource } from '../math/types';
import { DINO_KIND, isOwn, type Extractor, type MainBackbone, type Part } from './backbone';
import { DeviationNetwork } from './deviation-network';
import { FeatureNetwork } from './feature-network';

export type { Extractor };

/** TensorFlow.js is loaded only for a stock MobileNet or DINOv2. */
export async function openExtractor(
  kernels: Kernels,
  { backbone, deviations }: Pick<Part, 'backbone' | 'deviations'>,
): Promise<Extractor> {
  if (isOwn(backbone)) return new (deviations ? DeviationNetwork : FeatureNetwork)(kernels, backbone);
  if (backbone.kind === DINO_KIND)
    return (await import('./stock-dinov2').catch(unreachable)).openDino(kernels, backbone);
  return (await import('./stock-mobilenet').catch(unreachable)).openStock(kernels, backbone.stock);
}

export async function importStock(kernels: Kernels, source: StockSource): Promise<MainBackbone> {
  return (await import('./stock-mobilenet').catch(unreachable)).fetchStock(kernels, source);
}
