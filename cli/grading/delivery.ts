/** `--sort-into` and `--xmp`: what is written for each graded picture, besides its row. No picture is ever changed. */
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { messageOf, type Prediction, type Scale } from '../../lib/ordinal';
import { groupBy, isUnfamiliar } from '../../lib/ordinal/basics';
import { SIDECAR_ENDING, sidecarFinder, withRating, ZIP_ENDING } from '../../lib/ordinal/formats';
import { namesIn, onDisk, openFile } from '../../lib/ordinal/node';
import { counted } from '../../lib/ordinal/wording';
import {
  copyName,
  keepsRating,
  levelFolders,
  ownRating,
  ratedCopy,
  starsOfLevels,
  type BestEnd,
} from '../../lib/studio/node';
import { onFile, UsageError } from '../errors';
import { checkStillThere, isSameFile } from '../inputs';
import { writeFileWhole } from '../output';
import { warn } from '../terminal';
import type { Found } from './walk';
import { isFromEarlierRun, nameAtTurn, writeCopy } from './write-copy';

const MOST_WARNINGS = 10;

/** The picture's path on disk. A picture inside a zip has none. */
function pathOf({ image }: Found): string | undefined {
  return typeof image === 'string' ? image : undefined;
}

async function bytesOf(picture: Found): Promise<Uint8Array<ArrayBuffer>> {
  const { name, image } = picture;
  if (typeof image === 'function') return (await image()) as Uint8Array<ArrayBuffer>;
  return onFile('read', name, () => readFileSync(onDisk(pathOf(picture) ?? name)));
}

/** Whether two files are one picture, whatever stars Rung has put inside them. */
async function isSamePicture(files: readonly Uint8Array<ArrayBuffer>[]): Promise<boolean> {
  const rated = files.map(async (bytes) =>
    (await ratedCopy(new Blob([bytes]), { name: '', stars: 1 })).file.arrayBuffer(),
  );
  const [one, other] = await Promise.all(rated);
  return Buffer.from(one).equals(Buffer.from(other));
}

/** A link is written through. */
function replaceFile(path: Buffer, bytes: Uint8Array): void {
  const exists = existsSync(path);
  if (exists) accessSync(path, constants.W_OK);
  writeFileWhole(exists ? realpathSync.native(path, { encoding: 'buffer' }) : path, bytes);
}

export class Delivery {
  /** The folder that it writes into. The run must not grade what it finds there. */
  readonly folders: Stats[] = [];
  private readonly levelFolders: string[];
  private readonly stars: number[];
  private listing?: { folder: string; find: ReturnType<typeof sidecarFinder>; shared: Set<string | undefined> };
  /** The folders that were in the target before this run. */
  private readonly earlierFolders: string[] = [];
  private done = 0;
  /** Pictures that keep a rating which Rung did not write. */
  private kept = 0;
  /** Pictures that lie in another level's folder already. */
  private elsewhere = 0;
  private problems = 0;

  constructor(
    scale: Scale,
    inputs: readonly string[],
    private readonly flags: { sortInto?: string; xmp?: boolean; best?: BestEnd },
  ) {
    const { sortInto, xmp, best } = flags;
    this.levelFolders = levelFolders(scale.levels);
    this.stars = starsOfLevels(scale, best);
    const zip = inputs.find((path) => ZIP_ENDING.test(path) && statSync(onDisk(path)).isFile());
    if (xmp && sortInto === undefined && zip)
      throw new UsageError(`--xmp cannot write sidecars into ${zip}. Unpack it, or add --sort-into.`);
    if (sortInto === undefined) return;
    const folder = onFile('write', sortInto, () => (mkdirSync(sortInto, { recursive: true }), statSync(sortInto)));
    if (inputs.some((path) => isSameFile(folder, statSync(onDisk(path)))))
      throw new UsageError(
        `${sortInto} is an input. Give --sort-into another folder, such as ${join(sortInto, 'sorted')}.`,
      );
    this.folders.push(folder);
    const isInput = (path: string): boolean =>
      inputs.some((input) => `${resolve(input)}${sep}`.startsWith(`${resolve(path)}${sep}`));
    this.earlierFolders = readdirSync(sortInto, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() && !isInput(join(sortInto, entry.name)) ? entry.name : [],
    );
  }

  private complain(message: string): void {
    if (++this.problems <= MOST_WARNINGS) warn(`warning: ${message}`);
  }

  /** Pictures come folder by folder, so one listing serves many. */
  private sidecarOf(path: string): string | undefined {
    const folder = dirname(path);
    if (existsSync(onDisk(`${path}.xmp`))) return `${path}.xmp`;
    if (this.listing?.folder !== folder) {
      const names = namesIn(folder);
      const find = sidecarFinder(names);
      const owners = groupBy(
        names.filter((name) => !SIDECAR_ENDING.test(name)),
        find,
      );
      this.listing = { folder, find, shared: new Set([...owners.keys()].filter((name) => owners.get(name)?.[1])) };
    }
    const name = this.listing.find(basename(path));
    return name && join(folder, name);
  }

  private async rateInPlace(picture: Found, stars: number): Promise<void> {
    const path = pathOf(picture);
    if (!path) throw new Error(`${picture.name} is inside a zip, where it can have no sidecar.`);
    const former = this.sidecarOf(path);
    if (former && !statSync(onDisk(former)).isFile()) throw new Error(`${former} is not a file.`);
    const sidecar = former ? onFile('read', former, () => readFileSync(onDisk(former))) : undefined;
    if (keepsRating(await ownRating(await openFile(path), sidecar && new Blob([sidecar])))) return void this.kept++;
    // A sidecar that a raw file shares stays as it is.
    const isOwn = former !== undefined && !this.listing?.shared.has(basename(former));
    const name = isOwn ? former : `${path}.xmp`;
    const file = Buffer.concat(
      isOwn ? [Buffer.from(onDisk(former))] : [Buffer.from(onDisk(path)), Buffer.from('.xmp')],
    );
    const xmp = withRating(sidecar, stars, name);
    onFile('write', name, () => replaceFile(file, xmp));
    this.done++;
  }

  /** A copy of the picture that lies in another level's folder, where an earlier model or the user put it. */
  private async copyElsewhere(
    picture: Found,
    bytes: Uint8Array<ArrayBuffer>,
    level: number,
    into: string,
  ): Promise<string | undefined> {
    const names = [0, 1].map((turn) => nameAtTurn(copyName(picture.name), picture.key, turn));
    const others = this.earlierFolders.filter((folder) => folder !== this.levelFolders[level]);
    for (const path of others.flatMap((folder) => names.map((name) => join(into, folder, name)))) {
      if (isFromEarlierRun(path) && (await isSamePicture([readFileSync(path), bytes]))) return path;
    }
    return undefined;
  }

  private async copy(picture: Found, level: number, into: string): Promise<void> {
    const path = pathOf(picture);
    const original = await bytesOf(picture);
    const other = await this.copyElsewhere(picture, original, level, into);
    if (other !== undefined) {
      this.elsewhere++;
      return this.complain(`${picture.name} belongs in ${this.levelFolders[level]}, but is already at ${other}.`);
    }
    const former = path && this.sidecarOf(path);
    const sidecar = former ? new Blob([onFile('read', former, () => readFileSync(onDisk(former)))]) : undefined;
    const stars = this.flags.xmp ? this.stars.at(level) : undefined;
    const copy = stars
      ? await ratedCopy(new Blob([original]), { name: picture.name, sidecar, stars }, true)
      : { file: undefined, sidecar, problems: [], kept: false };
    for (const message of copy.problems) this.complain(message);
    writeCopy(join(into, this.levelFolders[level], copyName(picture.name)), picture.key, {
      picture: copy.file ? new Uint8Array(await copy.file.arrayBuffer()) : original,
      sidecar: copy.sidecar && new Uint8Array(await copy.sidecar.arrayBuffer()),
      times: path === undefined ? undefined : statSync(onDisk(path)),
    });
    if (copy.kept) this.kept++;
    this.done++;
  }

  /** A copy that cannot be written ends the run. A sidecar that cannot be is one picture's problem. */
  async add(picture: Found, prediction?: Prediction): Promise<void> {
    const { sortInto, xmp } = this.flags;
    const isPlaced = prediction && !isUnfamiliar(prediction);
    const level = isPlaced ? prediction.level : this.stars.length;
    try {
      if (sortInto !== undefined) await this.copy(picture, level, sortInto);
      else if (xmp && isPlaced) await this.rateInPlace(picture, this.stars[level]);
    } catch (error) {
      checkStillThere(picture.path);
      if (sortInto !== undefined) throw error;
      this.complain(messageOf(error));
    }
  }

  finish(unfamiliar: number): void {
    const { sortInto, xmp } = this.flags;
    const fates = [sortInto !== undefined && `the folder "${this.levelFolders.at(-1)}"`, xmp && 'no stars'].filter(
      Boolean,
    );
    const fate =
      fates.length > 0 ? `, and got ${fates.join(' and ')}.` : ', so the label is only a guess. See "unfamiliar".';
    if (unfamiliar > 0) warn(`${counted(unfamiliar, 'picture is', 'pictures are')} unfamiliar to the model${fate}`);
    const pictures = counted(this.done, 'picture');
    if (this.problems > MOST_WARNINGS) warn(`warning: and ${this.problems - MOST_WARNINGS} more like these.`);
    if (this.kept > 0) warn(`Kept the rating of ${counted(this.kept, 'picture')} that Rung did not write.`);
    if (this.elsewhere > 0) {
      const left = `${counted(this.elsewhere, 'picture lies', 'pictures lie')} in another level’s folder already`;
      throw new Error(`Sorted ${pictures} into ${sortInto}, but ${left}. Nothing was moved. Sort into a new folder.`);
    }
    if (sortInto !== undefined) warn(`Sorted ${pictures} into ${sortInto}.`);
    else if (xmp && this.problems > 0)
      throw new Error(`Rated ${pictures}, but ${counted(this.problems, 'sidecar')} could not be written.`);
    else if (xmp) warn(`Rated ${pictures} in their sidecars.`);
  }
}
