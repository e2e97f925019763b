/** A whole project as one zip. Every released version is restored here. */
import type { z } from 'zod/mini';
import { LIMITS, RungError, type Problem } from '../../ordinal/basics';
import { listZip, salvageZip, sha256, zipOf, type LargeEntry, type ZipEntry } from '../../ordinal/formats';
import type { OnProgress } from '../progress';
import { backbonesOf } from '../project/backbones';
import { keptModels } from '../project/kept-models';
import type { Backup } from '../project/types';
import { BACKUP_FORMAT, BACKUP_VERSION, backupSchema, runSchema } from './backup-schema';

const INDEX = 'project.json';

export async function writeBackup({ project, pictures, runs, files }: Backup, report?: OnProgress): Promise<Blob> {
  const json = (value: unknown): Blob => new Blob([JSON.stringify(value)]);
  const index = {
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    project,
    pictures,
    runs: runs.map(({ run }) => run.id),
  };
  const entries: [string, Blob][] = [
    [INDEX, json(index)],
    ...runs.flatMap(({ run: { id, ...run }, scores, model }): [string, Blob][] => [
      [`runs/${id}.json`, json({ run, scores })],
      [`runs/${id}.rung`, model],
    ]),
    ...files.map(({ hash, blob }): [string, Blob] => [`files/${hash}`, blob]),
  ];
  function* inTurn(): Generator<LargeEntry> {
    for (const [done, [name, file]] of entries.entries()) {
      yield { name, file };
      report?.(done + 1, entries.length);
    }
  }
  // As a zip, a browser would give it that ending.
  return new Blob([await zipOf(inTurn())], { type: 'application/octet-stream' });
}

function damaged(name: string, cause: string): RungError {
  return new RungError('bad-input', `${name} is damaged or is no project backup: ${cause}.`);
}

class BackupFile {
  constructor(
    private readonly name: string,
    private readonly entries: ReadonlyMap<string, ZipEntry>,
    readonly cutShort: boolean,
  ) {}

  /** A zip's directory is at its end. Where that is lost, the directory of a model inside may pass for it. */
  static async open(file: Blob, name: string): Promise<BackupFile> {
    const byName = (entries: ZipEntry[]): Map<string, ZipEntry> => new Map(entries.map((each) => [each.name, each]));
    const listing = listZip(file, name).then(byName);
    const listed = await listing.catch(() => undefined);
    if (listed?.has(INDEX)) return new BackupFile(name, listed, false);
    const start = await file.slice(0, 64).text();
    const cutShort = start.startsWith('PK') && start.includes(INDEX);
    return new BackupFile(name, cutShort ? byName(await salvageZip(file, name)) : await listing, cutShort);
  }

  async blob(path: string, limit: number): Promise<Blob> {
    const entry = this.entries.get(path);
    if (!entry && this.cutShort) {
      const lost =
        path === INDEX
          ? ' before the end of its list of pictures, so nothing can be restored'
          : ', and this was in the lost part';
      throw new RungError('bad-input', `${this.name} is cut short${lost}. Get a fresh copy.`);
    }
    if (!entry) throw damaged(this.name, `it holds no ${path}`);
    return entry.blob(limit);
  }

  async json(path: string): Promise<unknown> {
    const text = await (await this.blob(path, LIMITS.modelBytes)).text();
    try {
      return JSON.parse(text);
    } catch {
      throw damaged(this.name, `${path} is not JSON`);
    }
  }

  check<T>(json: unknown, schema: z.ZodMiniType<T>, path: string): T {
    const { data, error } = schema.safeParse(json);
    if (!error) return data;
    throw damaged(this.name, `in ${path}, "${error.issues[0].path.join('.') || 'the whole'}" is missing or wrong`);
  }

  async file(hash: string, limit: number): Promise<Backup['files'][number]> {
    const blob = await this.blob(`files/${hash}`, limit);
    if ((await sha256(blob)) !== hash) throw damaged(this.name, `files/${hash} has been altered`);
    return { hash, blob };
  }
}

async function readIndex(zip: BackupFile, name: string): Promise<z.infer<typeof backupSchema>> {
  const json = await zip.json(INDEX);
  const { format, version, pictures } = (json ?? {}) as Record<string, unknown>;
  if (format === BACKUP_FORMAT && typeof version === 'number' && version > BACKUP_VERSION) {
    const versions = `has format version ${version}, and this Rung reads up to ${BACKUP_VERSION}`;
    throw new RungError('newer-format', `${name} ${versions}. Restore it in a newer Rung.`);
  }
  if (Array.isArray(pictures) && pictures.length > LIMITS.samples) {
    const limit = LIMITS.samples.toLocaleString('en');
    throw new RungError('limit', `${name} lists more pictures than the limit of ${limit} a project.`);
  }
  return zip.check(json, backupSchema, INDEX);
}

/** A damaged picture or run is left out and listed, so that one bad sector does not cost the whole project. */
export async function readBackup(
  file: Blob,
  name: string,
  report?: OnProgress,
): Promise<Backup & { problems: Problem[] }> {
  const zip = await BackupFile.open(file, name);
  const { project, pictures, runs: runIds } = await readIndex(zip, name);
  const [files, runs, problems]: [Backup['files'], Backup['runs'], Problem[]] = [[], [], []];
  async function salvage(what: string, read: () => Promise<unknown>): Promise<void> {
    await read().catch((error: unknown) => {
      if (!(error instanceof RungError)) throw error;
      problems.push({ file: what, message: error.message });
    });
  }

  const names = new Map(pictures.map((picture) => [picture.hash, picture.name]));
  for (const [hash, picture] of names) {
    await salvage(picture, async () => files.push(await zip.file(hash, LIMITS.pictureBytes)));
    report?.(files.length + problems.length, names.size);
  }
  for (const { name: model, hash } of keptModels(project))
    await salvage(model, async () => files.push(await zip.file(hash, LIMITS.modelBytes)));
  for (const id of runIds) {
    await salvage(`runs/${id}`, async () => {
      const { run, scores } = zip.check(await zip.json(`runs/${id}.json`), runSchema, `runs/${id}.json`);
      runs.push({ run: { ...run, id }, scores, model: await zip.blob(`runs/${id}.rung`, LIMITS.modelBytes) });
    });
  }

  if (zip.cutShort) {
    const outcome =
      problems.length > 0
        ? 'What was whole is restored, and the rest is listed here'
        : 'All that it held was whole, and is restored';
    problems.unshift({ file: name, message: `${name} is cut short or damaged at its end. ${outcome}.` });
  }
  const { adapts } = project;
  const whole = new Set(files.map(({ hash }) => hash));
  return {
    project: {
      ...project,
      settings: {
        ...project.settings,
        ...Object.fromEntries(
          backbonesOf(project.settings)
            .filter(({ hash }) => !whole.has(hash))
            .map(({ role }) => [role, undefined]),
        ),
      },
      adapts: adapts?.hash && !whole.has(adapts.hash) ? undefined : adapts,
      runId: (runs.find(({ run }) => run.id === project.runId) ?? runs.at(-1))?.run.id,
    },
    pictures: pictures.filter(({ hash }) => whole.has(hash)),
    runs,
    files,
    problems,
  };
}
