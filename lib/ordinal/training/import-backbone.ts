/** A user's own backbone, from wherever it is, as a file that `train` takes for its `base`. */
import type { Backbone } from '../models/backbone';
import { RungError } from '../math/errors';
import type { BackboneSource } from '../math/types';
import { checkSize } from '../files/archive';
import { ownBackbone, readBackboneFile } from '../files/backbone-file';
import { writeBackboneFile } from '../files/write-model';
import { download } from '../files/download';
import { readSafetensors } from '../files/safetensors';
import { importStock } from '../models/extractor';
import { fromTransformers } from '../models/transformers';
import type { Kernels } from '../backends/kernels';
import { weightsAddress } from './hub-address';

function readTransformers(bytes: Uint8Array, name: string): Backbone {
  return ownBackbone(fromTransformers(readSafetensors(bytes, name).weights, name), name);
}

async function fromFiles(files: readonly File[]): Promise<Backbone> {
  const weights = files.find(({ name }) => /\.safetensors$/i.test(name));
  if (weights) {
    checkSize(weights.name, weights.size);
    return readTransformers(new Uint8Array(await weights.arrayBuffer()), weights.name);
  }
  const model = files.length === 1 ? files[0] : files.find(({ name }) => /\.rung$/i.test(name));
  if (model) return readBackboneFile(model, model.name);
  throw new RungError(
    'bad-input',
    `None of the ${files.length} files is a model.safetensors or a .rung. Choose the folder that holds one.`,
  );
}

async function backboneFrom(source: BackboneSource, kernels: Kernels): Promise<Backbone> {
  if ('files' in source) return fromFiles(source.files);
  if ('stock' in source) return importStock(kernels, source.stock);
  const url = weightsAddress(source.hub);
  return download(url, (bytes) => readTransformers(bytes, url));
}

export async function importBackbone(source: BackboneSource, kernels: Kernels): Promise<Blob> {
  return writeBackboneFile(await backboneFrom(source, kernels));
}
