import { startNative } from '#host/device';
import { TFJS_KIND, type Part } from '../../models/backbone';
import { openExtractor, type Extractor } from '../../models/extractor';
import { featureGraph } from './graph';
import { writeOnnx } from './onnx';

/** As `openExtractor`, but the part runs as native code if it can be written as a graph. It has no heat map. */
export function openNative(kernels: Parameters<typeof openExtractor>[0], part: Part): Promise<Extractor> {
  if (!startNative || part.backbone.kind === TFJS_KIND) return openExtractor(kernels, part);
  return startNative(writeOnnx(featureGraph(part), ''));
}
