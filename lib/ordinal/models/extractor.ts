import type { Kernels } from '../backends/kernels';
import { unreachable } from '../math/errors';
import type { StockSource } from '../math/types';
import { DINO_KIND, isOwn, type Extractor, type MainBackbone, type Part } from './backbone';
import { DeviationNetwork, FeatureNetwork } from './feature-network';

export type { Extractor };

/** TensorFlow.js is loaded only for the backbones that it runs. */
export async function openExtractor(
  kernels: Kernels,
  { backbone, deviations }: Pick<Part, 'backbone' | 'deviations'>,
): Promise<Extractor> {
  if (isOwn(backbone)) return new (deviations ? DeviationNetwork : FeatureNetwork)(kernels, backbone);
  if (backbone.kind === DINO_KIND)
    return (await import('./tfjs-dinov2').catch(unreachable)).openDino(kernels, backbone);
  return (await import('./tfjs-mobilenet').catch(unreachable)).openMobileNet(kernels, backbone.graph);
}

export async function importTfjs(kernels: Kernels, source: StockSource): Promise<MainBackbone> {
  return (await import('./tfjs-mobilenet').catch(unreachable)).fetchMobileNet(kernels, source);
}
