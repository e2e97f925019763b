/** The first stage: hashes the pictures, and fetches and opens what the run needs. */
import { readBackboneFile } from '../../files/backbone-file';
import { fetchBackbone } from '../../files/built-in';
import { readDinoFile } from '../../files/dinov2-file';
import { download } from '../../files/download';
import { sha256 } from '../../files/hash';
import type { Preprocessing } from '../../files/manifest';
import { chunks, sameSize } from '../../math/numbers';
import { isLearned } from '../../math/splits';
import type { Sample, TrainingRequest } from '../../math/types';
import { capabilitiesOf, type Backbone, type MainBackbone } from '../../models/backbone';
import { phasesOf, planParts } from '../parts';
import { aspectsOf, Pictures, rangeOfSet, type HashedSample } from '../pictures';
import { LOADING, ProgressMeter } from '../progress';
import { RECIPES, type Recipe } from '../recipe';
import { settingsOf, type RunSettings } from '../request';
import { drawViews } from '../draw-views';
import { UNMIRRORED, Workspace } from '../workspace';
import type { Run, RunOptions } from './types';

async function withHashes(all: readonly Sample[], meter?: ProgressMeter): Promise<HashedSample[]> {
  const samples: HashedSample[] = [];
  const known = new Map<Blob, Promise<string>>();
  async function hashed(sample: Sample): Promise<HashedSample> {
    const { image, name, region } = sample;
    // A file that cannot be read has no hash to give. Decoding it will say why.
    if (!sample.hash && !known.has(image))
      known.set(
        image,
        sha256(image).catch(() => name),
      );
    const hash = sample.hash ?? (await (known.get(image) as Promise<string>));
    if (!region) return { ...sample, hash };
    return { ...sample, picture: hash, hash: await sha256(new Blob([hash, JSON.stringify(region)])) };
  }
  for (const batch of chunks(all, 8)) {
    meter?.report(LOADING, samples.length, all.length);
    samples.push(...(await Promise.all(batch.map(hashed))));
  }
  return samples;
}

function signatureOf(settings: unknown, backbone: Backbone): Promise<string> {
  return sha256(new Blob([JSON.stringify(settings), ...(capabilitiesOf(backbone).contents() as string[])]));
}

function nameOf(file: Blob, otherwise: string): string {
  return (file instanceof File && file.name) || otherwise;
}

async function backboneFor({ base, startModel }: RunSettings, models: string): Promise<MainBackbone> {
  if (base) return readBackboneFile(base, nameOf(base, 'The starting model'));
  if (!startModel) return fetchBackbone(models);
  return download(models + startModel, ({ buffer }) => readBackboneFile(buffer, models + startModel));
}

/** The caller closes its workspace. */
export async function openRun(request: TrainingRequest, options: RunOptions, recipe?: Recipe): Promise<Run> {
  const { startedAt = performance.now() } = options;
  const settings = settingsOf(request);
  const { view, region, decoding, aspect, extraBackbone } = settings;
  const meter = new ProgressMeter(options.device.name, options.onProgress);
  const samples = await withHashes(request.samples, meter);
  const unlabelled = await withHashes(
    (request.unlabelled ?? []).map(({ image }) => ({ name: 'An unlabelled picture', image, level: 0 })),
  );
  const learned = samples.filter(isLearned);
  const finder = options.finders.of(settings.finder);
  const [backbone, aspects, valueRange, extra] = await Promise.all([
    backboneFor(settings, options.models),
    aspect ? [aspect] : aspectsOf(learned, region),
    rangeOfSet(learned),
    extraBackbone && readDinoFile(extraBackbone, nameOf(extraBackbone, 'The extra backbone')),
    finder.load(),
  ]);
  const parts = planParts(
    settings,
    recipe ?? RECIPES[settings.effort],
    { count: samples.length, learned: learned.length, aspects },
    backbone,
    extra,
  );
  meter.expect(phasesOf(parts));

  const { mirrored } = parts.quick.part;
  const [quickInput, input] = [parts.quick.part, parts.input].map(({ width, height }): Preprocessing => {
    return { view, region, width, height, resampling: 'triangle', decoding, valueRange, mirrored };
  });
  const keepsAll = parts.beforeTuning.length + parts.afterTuning.length > 0 || view === 'object';
  const inputs = new Pictures(
    input,
    finder,
    keepsAll || new Set(drawViews(samples).map(({ row }) => samples[row].hash)),
  );
  const pictures = sameSize(input, quickInput) ? inputs : new Pictures(quickInput, finder, view === 'object');
  // Workspaces hold features under these signatures, in which full decoding is left unsaid.
  const stored = (each: Preprocessing): object => ({ ...each, decoding: decoding === 'full' ? undefined : decoding });
  const signature = await signatureOf([stored({ ...quickInput, mirrored: true }), finder.runsNetwork], backbone);
  const signatureOfPart: Run['signatureOfPart'] = ({ backbone: own, ...size }) =>
    signatureOf([stored(input), size], own);
  const workspace = request.workspace === undefined ? undefined : new Workspace(request.workspace, signature);
  await workspace?.dropOtherFeatures();
  return {
    ...options,
    settings,
    samples,
    unlabelled,
    backbone,
    parts,
    pictures,
    inputs,
    meter,
    workspace,
    cache: mirrored ? workspace : workspace?.within(UNMIRRORED),
    signature,
    signatureOfPart,
    startedAt,
  };
}
