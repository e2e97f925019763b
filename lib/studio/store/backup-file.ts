/** A whole project as one zip. See docs/studio.md. */
import { z } from 'zod/mini';
import { LIMITS, RungError, type Problem } from '../../ordinal/basics';
import { listZip, salvageZip, sha256, zipOf, type LargeEntry, type ZipEntry } from '../../ordinal/formats';
import { grouped } from '../../ordinal/wording';
import type { OnProgress } from '../progress';
import { backbonesOf, modelFilesInUse } from '../project/model-files';
import { backupSchema, resultsSchema, type Backup } from '../project/records';
import { migrate, VERSION, type OldContents } from './migrations';

const INDEX = 'project.json';
const FORMAT = 'rung-project';

export async function writeBackup({ project, items, runs, files }: Backup, report?: OnProgress): Promise<Blob> {
  const json = (value: unknown): Blob => new Blob([JSON.stringify(value)]);
  const index = { format: FORMAT, version: VERSION, project, items, runs: runs.map(({ run }) => run.id) };
  const entries: [string, Blob][] = [
    [INDEX, json(index)],
    ...runs.flatMap(({ run, scores, model }): [string, Blob][] => [
      [`runs/${run.id}.json`, json({ run, scores })],
      [`runs/${run.id}.rung`, model],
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

async function startsLikeBackup(file: Blob): Promise<boolean> {
  return /^PK.*project\.json/s.test(await file.slice(0, 64).text());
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
    const cutShort = await startsLikeBackup(file);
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

const indexSchema = z.looseObject({
  format: z.literal(FORMAT),
  version: z.int().check(z.gte(1)),
  runs: backupSchema.shape.runs,
});

async function readIndex(zip: BackupFile, name: string): Promise<z.infer<typeof indexSchema>> {
  const json = await zip.json(INDEX);
  const { format, version, pictures, items = pictures } = (json ?? {}) as Record<string, unknown>;
  if (format === FORMAT && typeof version === 'number' && version > VERSION) {
    const versions = `has format version ${version}, and this Rung reads up to ${VERSION}`;
    throw new RungError('newer-format', `${name} ${versions}. Restore it in a newer Rung.`);
  }
  if (Array.isArray(items) && items.length > LIMITS.samples)
    throw new RungError('limit', `${name} lists more pictures than the limit of ${grouped(LIMITS.samples)} a project.`);
  return zip.check(json, indexSchema, INDEX);
}

/** The index and some runs in today's form, still to be checked. Old records that cannot be migrated are damaged. */
function upToDate(index: z.infer<typeof indexSchema>, results: unknown[], fault: RungError): { results: unknown[] } {
  if (index.version === VERSION) return { ...index, results };
  try {
    return { ...index, ...migrate(index.version, { ...index, results, highestId: 0 } as unknown as OldContents) };
  } catch {
    throw fault;
  }
}

/** Whether a zip is a backup, and not a set of pictures or another tool's project. */
export async function holdsBackup(file: Blob): Promise<boolean> {
  try {
    if (!(await startsLikeBackup(file))) return false;
    return ((await (await BackupFile.open(file, '')).json(INDEX)) as { format?: unknown }).format === FORMAT;
  } catch {
    return false;
  }
}

/** A damaged picture or run is left out and listed, so that one bad sector does not cost the whole project. */
export async function readBackup(
  file: Blob,
  name: string,
  report?: OnProgress,
): Promise<Backup & { problems: Problem[] }> {
  const zip = await BackupFile.open(file, name);
  const index = await readIndex(zip, name);
  const wrong = (path: string): RungError => damaged(name, `${path} has a field that is missing or wrong`);
  const { project, items } = zip.check(upToDate(index, [], wrong(INDEX)), backupSchema, INDEX);
  const files: Backup['files'] = [];
  const runs: Backup['runs'] = [];
  const problems: Problem[] = [];
  async function salvage(what: string, read: () => Promise<unknown>): Promise<void> {
    await read().catch((error: unknown) => {
      if (!(error instanceof RungError)) throw error;
      problems.push({ file: what, message: error.message });
    });
  }

  const names = new Map(items.map((item) => [item.hash, item.name]));
  for (const [hash, picture] of names) {
    await salvage(picture, async () => files.push(await zip.file(hash, LIMITS.pictureBytes)));
    report?.(files.length + problems.length, names.size);
  }
  for (const { name: model, hash } of modelFilesInUse(project))
    await salvage(model, async () => files.push(await zip.file(hash, LIMITS.modelBytes)));
  for (const id of index.runs) {
    await salvage(`runs/${id}`, async () => {
      const path = `runs/${id}.json`;
      const json = zip.check(await zip.json(path), z.looseObject({ run: z.looseObject({}) }), path);
      const [results] = upToDate(index, [{ ...json, run: { ...json.run, id } }], wrong(path)).results;
      runs.push({
        ...zip.check(results, resultsSchema, path),
        model: await zip.blob(`runs/${id}.rung`, LIMITS.modelBytes),
      });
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
      // An old index does not count the runs, nor the pictures that only they remember.
      lastRunNumber: Math.max(project.lastRunNumber, ...runs.map(({ run }) => run.number)),
      lastItemId: runs
        .flatMap(({ run, scores }) => [...scores.inputs, ...(run.test?.scores ?? [])])
        .reduce((highest, { id }) => Math.max(highest, id), project.lastItemId),
      runId: (runs.find(({ run }) => run.id === project.runId) ?? runs.at(-1))?.run.id,
    },
    items: items.filter(({ hash }) => whole.has(hash)),
    runs,
    files,
    problems,
  };
}
