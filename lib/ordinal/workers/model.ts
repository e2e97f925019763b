/** Models as their caller holds them. Those on one back end share a worker, and each can open itself in a new one. */
import { proxy, type Remote } from 'comlink';
import { assetUrl, isPath, openFile, takePicture } from '#host';
import type {
  BackendOptions,
  FacesOptions,
  FileInput,
  Grade,
  GradeOptions,
  Model,
  NamedPicture,
  Picture,
  Preview,
  Tracker,
} from '../api';
import type { ArchiveFile } from '../files/archive';
import { download } from '../files/download';
import { withPieces } from '../files/pieces';
import { abortable } from '../hosts/abortable';
import type { SentPicture } from '../hosts/host';
import { boxAlone } from '../math/boxes';
import { DEFAULTS } from '../math/defaults';
import { disposedOf, noFace, refuse, refusesPicture, unreadable } from '../math/errors';
import { LIMITS, tooLarge } from '../math/limits';
import { ruleFor } from '../math/rules';
import type { Backend, FacePrediction, RunDetails } from '../math/types';
import { adaptFile } from './adapt';
import { callShared, DeviceBridge, lastResortNote, recovering, sharedBridge } from './device';
import type { Api, ModelFacts } from './worker';

/** A model's number in its worker, and its ways of calling that worker. */
interface ModelLink {
  readonly id: number;
  readonly disposed: boolean;
  callWithPicture<T>(
    picture: Picture,
    work: (api: Remote<Api>, sent: SentPicture) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T>;
  free(work: (api: Remote<Api>) => Promise<void>): void;
}

function forget({ id, free }: ModelLink, stream: number): void {
  free((api) => api.forget(id, stream));
}

let lastStream = 0;
const dropped = new FinalizationRegistry<Parameters<typeof forget>>((tracker) => forget(...tracker));

/** What a tracker remembers of the frames is in its model's worker. */
function trackerOf(model: ModelLink): Tracker {
  const stream = ++lastStream;
  let disposed = false;
  const follow = (api: Remote<Api>, sent: SentPicture): ReturnType<Api['follow']> => {
    if (disposed) refuse('This tracker has been disposed of. Make another with track().');
    return api.follow(model.id, stream, sent);
  };
  // The object can go while its `next` is kept, or while a call is under way. Both of those hold `follow`.
  dropped.register(follow, [model, stream]);
  return {
    next: (frame, options) => model.callWithPicture(frame, follow, options?.signal),
    dispose() {
      disposed = true;
      forget(model, stream);
    },
  };
}

let lastId = 0;
const links = new WeakMap<Model, ModelLink>();

/** It returns nothing, since what the caller's function returns may not cross to a worker. */
function remote(onPreview?: (preview: Preview) => void): ((preview: Preview) => void) | undefined {
  return onPreview && proxy((preview: Preview) => void onPreview(preview));
}

interface Opening extends BackendOptions {
  readonly details?: RunDetails;
  /** Why it is not on WebGL, where its worker does not know. */
  readonly note?: string;
  /** The model gets a worker to itself, which ends with it. */
  readonly alone?: boolean;
  readonly native?: boolean;
}

export async function openModel(
  file: ArchiveFile,
  name: string,
  { backend: choice = DEFAULTS.backend, signal: opening, details, alone, native, note }: Opening,
): Promise<Model> {
  const id = ++lastId;
  let home: { bridge: DeviceBridge; facts: Promise<ModelFacts>; isOpen?: boolean } | undefined;
  let device: Awaited<DeviceBridge['device']>;
  let disposed = false;

  function call<T>(work: (api: Remote<Api>, facts: ModelFacts) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const attempt = async (backend: Backend, faults: readonly unknown[]): Promise<T> => {
      if (disposed) throw disposedOf();
      if (!home || home.bridge.closed) {
        const bridge = alone ? new DeviceBridge(backend) : sharedBridge(backend);
        home = { bridge, facts: bridge.call((api) => api.open(id, file, name, native)) };
        note = lastResortNote(choice, backend, faults) ?? note;
      }
      const own = home;
      const { bridge } = own;
      const facts = await own.facts;
      own.isOpen = true;
      device = await bridge.device;
      signal?.throwIfAborted();
      return bridge.call((api) => work(api, facts));
    };
    return recovering(choice, attempt, signal);
  }

  const link: ModelLink = {
    id,
    get disposed() {
      return disposed;
    },
    callWithPicture: (picture, work, signal) =>
      takePicture(picture, (send) => call(async (api) => work(api, await send()), signal), signal),
    // It goes ahead of any later call, unless an opening is under way. A worker that has ended has nothing left to free.
    free(work) {
      if (!home) return;
      const { bridge, facts, isOpen } = home;
      (isOpen ? bridge.call(work) : facts.then(() => bridge.call(work))).catch(() => undefined);
    },
  };

  function dispose(): void {
    disposed = true;
    if (alone) home?.bridge.close(disposedOf());
    else link.free((api) => api.close(id));
  }

  const facts = await call(async (_, opened) => opened, opening).catch((error: unknown) => {
    dispose();
    throw error;
  });
  async function predictAll(picture: Picture, faces: boolean, options?: FacesOptions): Promise<FacePrediction[]> {
    const { signal, onPreview, onUnclear } = options ?? {};
    const { predictions, unclear } = await link.callWithPicture(
      picture,
      (api, sent) => api.predictAll(id, sent, faces, remote(onPreview)),
      signal,
    );
    onUnclear?.(unclear);
    return predictions;
  }
  const model: Model = {
    ...facts,
    details,
    get backend() {
      return device.name;
    },
    get backendNote() {
      return device.name === 'wasm' ? (device.note ?? note) : undefined;
    },
    predict(picture, options) {
      const { cropped, signal, onPreview } = options ?? {};
      return link.callWithPicture(picture, (api, sent) => api.predict(id, sent, cropped, remote(onPreview)), signal);
    },
    explain(picture, options) {
      const { cropped, signal } = options ?? {};
      return link.callWithPicture(picture, (api, sent) => api.explain(id, sent, cropped), signal);
    },
    predictFaces: (picture, options) => predictAll(picture, true, options),
    predictObjects: (picture, options) => predictAll(picture, false, options),
    track: () => trackerOf(link),
    async adapt(options) {
      if (disposed) throw disposedOf();
      const made = await adaptFile(file, choice, options);
      const { signal } = options;
      return openModel(made.file, 'The adapted model', { backend: choice, signal, details: made.details });
    },
    rule: (options) => ruleFor(facts, options),
    async save(changes) {
      const saved = file instanceof Blob ? file : new Blob([file]);
      if (!changes) return saved;
      const { name = facts.name, note: text = facts.note, rule: wanted } = changes;
      if (typeof (name ?? '') !== 'string' || typeof (text ?? '') !== 'string')
        refuse('A name and a note must be texts.');
      const rule = wanted === undefined ? facts.savedRule : wanted ? ruleFor(facts, wanted) : undefined;
      return callShared(choice, (api) =>
        api.rewrite(saved, { name: name || undefined, note: text || undefined, rule }),
      );
    },
    dispose,
  };
  links.set(model, link);
  return model;
}

export async function copyOnOwnWorker(model: Model, signal: AbortSignal, native?: boolean): Promise<Model> {
  return openModel(await model.save(), 'The model', { backend: 'wasm', signal, alone: true, native });
}

/** As the model's own calls, but a refusal calls the picture by its own name, and is a result. */
export async function gradeOn<Item extends NamedPicture>(
  model: Model,
  picture: Item,
  { faces = false, cropped }: GradeOptions,
): Promise<Grade<Item>> {
  const link = links.get(model) as ModelLink;
  const { name, image, copy, regions } = picture;
  const ask = async (api: Remote<Api>, sent: SentPicture): Promise<Omit<Grade<Item>, 'picture'>> => {
    Object.assign(sent, { name, copy });
    if (regions) return api.predictRegions(link.id, sent, regions.map(boxAlone));
    if (!faces && (cropped || !model.objects)) return { predictions: [await api.predict(link.id, sent, cropped)] };
    const { predictions } = await api.predictAll(link.id, sent, faces);
    return { predictions };
  };
  try {
    const answers = await link.callWithPicture(typeof image === 'function' ? await image() : image, ask);
    if (faces && answers.predictions.length === 0) throw noFace(name);
    return { picture, ...answers };
  } catch (error) {
    if (!refusesPicture(error) || link.disposed) throw error;
    return { picture, predictions: [], problem: error.message };
  }
}

/** `age` is the model that we ship. Anything else is a `.rung` file, or its address. */
export async function loadModel(
  source: 'age' | FileInput,
  { backend = DEFAULTS.backend, signal }: BackendOptions = {},
): Promise<Model> {
  signal?.throwIfAborted();
  // The worker starts while the file is fetched.
  const bridge = sharedBridge(backend);
  if (source === 'age') bridge.call((api) => api.fetchFinderAhead()).catch(() => undefined);
  const open = (bytes: ArrayBuffer, name: string): Promise<Model> => openModel(bytes, name, { backend, signal });
  const load = async (): Promise<Model> => {
    if (source === 'age' || ((typeof source === 'string' || source instanceof URL) && !isPath(source))) {
      const url = source === 'age' ? assetUrl('models/age.rung') : String(source);
      return download(url, async (bytes) => open((await withPieces(url, bytes)).buffer, url));
    }
    const file = await openFile(source);
    const name = file instanceof File ? file.name : 'The model file';
    if (file.size > LIMITS.modelBytes) throw tooLarge(name);
    // The model keeps the bytes, so it outlives a file that is replaced.
    return open(await file.arrayBuffer().catch((cause: unknown) => Promise.reject(unreadable(name, cause))), name);
  };
  return abortable(load(), signal, (model) => model.dispose());
}
