/** A user's own backbone, from wherever it is, as a file that `train` takes for its `base`. */
import type { Backbone } from '../models/backbone';
import { RungError } from '../math/errors';
import type { BackboneSource } from '../math/types';
import { readBackboneFile } from '../files/backbone-file';
import { writeBackboneFile } from '../files/write-model';
import { download } from '../files/download';
import { readTransformers } from '../files/transformers';
import type { Kernels } from '../backends/kernels';
import { weightsAddress } from './hub-address';

function fromFiles(files: readonly File[]): Promise<Backbone> {
  const weights = files.find(({ name }) => /\.safetensors$/i.test(name));
  if (weights) return readTransformers(weights, weights.name);
  const model = files.length === 1 ? files[0] : files.find(({ name }) => /\.rung$/i.test(name));
  if (model) return readBackboneFile(model, model.name);
  throw new RungError(
    'bad-input',
    `None of the ${files.length} files is a model.safetensors or a .rung. Choose the folder that holds one.`,
  );
}

async function backboneFrom(source: BackboneSource, kernels: Kernels): Promise<Backbone> {
  if ('files' in source) return fromFiles(source.files);
  if ('stock' in source) {
    const { fetchStock } = await import('../models/stock-mobilenet');
    return { kind: 'stock-mobilenet', stock: await fetchStock(kernels, source.stock) };
  }
  const url = weightsAddress(source.hub);
  return download(url, (bytes) => readTransformers(new Blob([bytes]), url));
}

export async function importBackbone(source: BackboneSource, kernels: Kernels): Promise<Blob> {
  return writeBackboneFile(await backboneFrom(source, kernels));
}
