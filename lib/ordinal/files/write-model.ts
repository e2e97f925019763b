/** Writes `.rung` files and backbone files. It is apart from their readers, so that the first prediction need not load it. */
import { isOwn, type Backbone } from '../models/backbone';
import type { Weight, Weights } from '../models/weights';
import { BACKBONE_VERSION, MANIFEST, STOCK, STOCK_WEIGHTS, WEIGHTS } from './backbone-file';
import type { ModelFile } from './model-file';
import { writeArchive, type Entries } from './zip/write';
import { writeSafetensors } from './write-safetensors';

/** Our own layout is stored as float16, so it must have been rounded already. `exact` weights keep their float32. */
function packBackbone(backbone: Backbone, exact: Weights = {}): Entries {
  const weights = { ...(isOwn(backbone) && backbone.weights), ...exact };
  const entries = { [WEIGHTS]: writeSafetensors({ weights, metadata: {} }, (key) => (key in exact ? 'F32' : 'F16')) };
  if (isOwn(backbone)) return entries;
  const { weightData, ...description } = backbone.stock;
  return { ...entries, [STOCK]: JSON.stringify(description), [STOCK_WEIGHTS]: new Uint8Array(weightData) };
}

export function writeBackboneFile(backbone: Backbone): Promise<Blob> {
  const manifest = JSON.stringify({ format: 'rung-backbone', version: BACKBONE_VERSION });
  return writeArchive({ [MANIFEST]: manifest, ...packBackbone(backbone) });
}

export function writeModelFile({ manifest, backbone, head, standard }: ModelFile): Promise<Blob> {
  const vector = (values: Float32Array): Weight => ({ shape: [values.length], values });
  return writeArchive({
    [MANIFEST]: JSON.stringify(manifest),
    ...packBackbone(backbone, {
      'head.kernel': vector(head.kernel),
      'head.bias': vector(Float32Array.of(head.bias)),
      'features.mean': vector(standard.mean),
      'features.deviation': vector(standard.deviation),
    }),
  });
}
