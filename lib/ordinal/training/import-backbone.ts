/** A user's own backbone, from wherever it is, as a file that `train` takes for its `base` or its `extraBackbone`. */
import { downloadsWorkspace } from '#host/store';
import type { Kernels } from '../backends/kernels';
import { checkSize, openArchive } from '../files/archive';
import { DINO, ownBackbone, readBackboneFile, WEIGHTS } from '../files/backbone-file';
import { readDinoFile } from '../files/dinov2-file';
import { download } from '../files/download';
import { readSafetensors } from '../files/safetensors';
import { writeBackboneFile } from '../files/write-model';
import { messageOf, refuse } from '../math/errors';
import type { BackboneSource } from '../math/types';
import { DINO_KIND, type Backbone } from '../models/backbone';
import { dinoFromTransformers, isDino, type Companion } from '../models/dinov2-import';
import { importTfjs } from '../models/extractor';
import { fromTransformers } from '../models/transformers';
import { Workspace } from './workspace';

const HUB_WEIGHTS = 'model.safetensors';
const HUB = /^(https?:\/\/)?(www\.)?(huggingface|hf)\.co\//i;
/** The model, then what the hub shows of it: a folder or a file, at a revision. */
const PAGE = /^(?<model>[^/]+(\/[^/]+)??)(\/(tree|blob|raw|resolve)\/(?<revision>[^/]+)(?<path>\/.*)?)?$/;

/** The commit that Rung was measured with. A later one must not change the models that people train. */
const PINNED = new Map([['facebook/dinov2-small', 'ed25f3a31f01632728cabb09d1542f84ab7b0056']]);

/** The address of a model's weights, from its name on Hugging Face or any page of it there. Other hosts' stay as they are. */
export function weightsAddress(source: string): string {
  if (/^https?:/.test(source) && !HUB.test(source)) return source;
  const place = source.replace(HUB, '').replace(/\/?([?#].*)?$/, '');
  const {
    model = place,
    revision = PINNED.get(model.toLowerCase()) ?? 'main',
    path = '',
  } = PAGE.exec(place)?.groups ?? {};
  const file = path.endsWith('.safetensors') ? path : `${path.replace(/\/[^/]*\.[a-z]+$/i, '')}/${HUB_WEIGHTS}`;
  return `https://huggingface.co/${model}/resolve/${revision}${file}`;
}

async function readTransformers(bytes: Uint8Array, name: string, companion: Companion): Promise<Backbone> {
  const { weights } = readSafetensors(bytes, name);
  if (isDino(weights)) return dinoFromTransformers(weights, name, companion);
  return ownBackbone(fromTransformers(weights, name), name);
}

function readJson(bytes: Uint8Array, name: string): Awaited<ReturnType<Companion>> {
  try {
    return { name, json: JSON.parse(new TextDecoder().decode(bytes)) };
  } catch (error) {
    refuse(`${name} is not JSON: ${messageOf(error)}. Get a fresh copy of it.`);
  }
}

async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** A model's main backbone, or the one that a backbone file holds. */
async function readAnyBackbone(file: File): Promise<Backbone> {
  const archive = await openArchive(file, file.name);
  return (archive.has(WEIGHTS) || !archive.has(DINO) ? readBackboneFile : readDinoFile)(file, file.name);
}

async function fromFiles(files: readonly File[]): Promise<Backbone> {
  const weights = files.find(({ name }) => /\.safetensors$/i.test(name));
  if (weights) {
    return readTransformers(await bytesOf(weights), weights.name, async (wanted) => {
      const path = weights.name.replace(/[^/]*$/, wanted);
      const file = files.find(({ name }) => name === path);
      if (file) return readJson(await bytesOf(file), path);
      refuse(`${weights.name} is a DINOv2, and needs its ${wanted}. Choose the whole folder.`);
    });
  }
  const model = files.length === 1 ? files[0] : files.find(({ name }) => /\.rung$/i.test(name));
  if (model) return readAnyBackbone(model);
  refuse(`None of the ${files.length} files is a model.safetensors or a .rung. Choose the folder that holds one.`);
}

/** DINOv2 is large, so it is kept. Storage that fails costs only another download. */
async function fromHub(url: string): Promise<Blob> {
  const kept = new Workspace(downloadsWorkspace(), '');
  try {
    const known = await kept.getDownload(url);
    if (known) return new Blob([known]);
    const beside = (file: string): string => new URL(file, url).href;
    const backbone = await download(url, (bytes) =>
      readTransformers(bytes, url, (file) => download(beside(file), (json) => readJson(json, beside(file)))),
    );
    const file = await writeBackboneFile(backbone);
    if (backbone.kind === DINO_KIND) await kept.putDownload(url, await file.arrayBuffer());
    return file;
  } finally {
    kept.close();
  }
}

export async function importBackbone(source: BackboneSource, kernels: Kernels): Promise<Blob> {
  if ('hub' in source) return fromHub(weightsAddress(source.hub));
  return writeBackboneFile(await ('files' in source ? fromFiles(source.files) : importTfjs(kernels, source.stock)));
}
