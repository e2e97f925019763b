/** `--sort-into` and `--xmp`: what is written for each graded picture, besides its row. No picture is ever changed. */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, type Scale } from '../../lib/ordinal';
import { counted } from '../../lib/ordinal/wording';
import {
  copyName,
  levelFolders,
  ratedCopy,
  sidecarFinder,
  starsOfLevels,
  withRating,
  ZIP_ENDING,
} from '../../lib/studio/node';
import { onFile, UsageError } from '../errors';
import { isSameFile, openOutput, writeWhole } from '../output';
import { warn } from '../terminal';
import { writeCopy } from './write-copy';
import type { Found } from './walk';

const MOST_WARNINGS = 10;

/** Nothing for a picture inside a zip. */
function pathOf({ image }: Found): string | undefined {
  return typeof image === 'string' ? image : undefined;
}

async function bytesOf(picture: Found): Promise<Uint8Array<ArrayBuffer>> {
  const { name, image } = picture;
  if (typeof image === 'function') return (await image()) as Uint8Array<ArrayBuffer>;
  return onFile('read', name, () => readFileSync(pathOf(picture) ?? name));
}

export class Delivery {
  /** The folder that it writes into. The run must not grade what it finds there. */
  readonly folders: Stats[] = [];
  private readonly levelFolders: string[];
  private readonly stars: number[];
  private listing?: { folder: string; find: ReturnType<typeof sidecarFinder> };
  private done = 0;
  private problems = 0;

  constructor(
    scale: Scale,
    inputs: readonly string[],
    private readonly flags: { sortInto?: string; xmp?: boolean },
  ) {
    const { sortInto, xmp } = flags;
    [this.levelFolders, this.stars] = [levelFolders(scale.levels), starsOfLevels(scale)];
    const zip = inputs.find((path) => ZIP_ENDING.test(path) && statSync(path).isFile());
    if (xmp && sortInto === undefined && zip)
      throw new UsageError(`--xmp cannot write sidecars into ${zip}. Unpack it, or add --sort-into.`);
    if (sortInto === undefined) return;
    const folder = onFile('write', sortInto, () => (mkdirSync(sortInto, { recursive: true }), statSync(sortInto)));
    if (inputs.some((path) => isSameFile(folder, statSync(path))))
      throw new UsageError(
        `${sortInto} is an input. Give --sort-into another folder, such as ${join(sortInto, 'sorted')}.`,
      );
    this.folders.push(folder);
  }

  private complain(message: string): void {
    if (++this.problems <= MOST_WARNINGS) warn(`warning: ${message}`);
  }

  /** Pictures come folder by folder, so one listing serves many. */
  private sidecarOf(path: string): string | undefined {
    const folder = dirname(path);
    if (existsSync(`${path}.xmp`)) return `${path}.xmp`;
    if (this.listing?.folder !== folder) this.listing = { folder, find: sidecarFinder(readdirSync(folder)) };
    const name = this.listing.find(basename(path));
    return name && join(folder, name);
  }

  private async rateInPlace(picture: Found, stars: number): Promise<void> {
    const path = pathOf(picture);
    if (!path) throw new Error(`${picture.name} is inside a zip, where it can have no sidecar.`);
    const former = this.sidecarOf(path);
    const sidecar = former ?? `${path}.xmp`;
    const output = openOutput(sidecar, [path], '--xmp');
    if (output.kind !== 'file') throw new Error(`${sidecar} is a pipe or a device, and not a file.`);
    const xmp = withRating(former === undefined ? undefined : readFileSync(former), stars, sidecar);
    await writeWhole(output, new Blob([xmp]));
  }

  private async copy(picture: Found, level: number, into: string): Promise<void> {
    const [path, original] = [pathOf(picture), await bytesOf(picture)];
    const former = path && this.sidecarOf(path);
    const sidecar = former ? new Blob([onFile('read', former, () => readFileSync(former))]) : undefined;
    const copy = this.flags.xmp
      ? await ratedCopy(new Blob([original]), { name: picture.name, sidecar, stars: this.stars[level] }, true)
      : { file: undefined, sidecar, problems: [] };
    for (const message of copy.problems) this.complain(message);
    writeCopy(join(into, this.levelFolders[level], copyName(picture.name)), picture.key, {
      picture: copy.file ? new Uint8Array(await copy.file.arrayBuffer()) : original,
      sidecar: copy.sidecar && new Uint8Array(await copy.sidecar.arrayBuffer()),
      times: path === undefined ? undefined : statSync(path),
    });
  }

  /** A copy that cannot be written ends the run. A sidecar that cannot be is one picture's problem. */
  async add(picture: Found, level: number): Promise<void> {
    const { sortInto, xmp } = this.flags;
    if (sortInto !== undefined) await this.copy(picture, level, sortInto);
    else if (!xmp) return;
    else {
      try {
        await this.rateInPlace(picture, this.stars[level]);
      } catch (error) {
        return this.complain(messageOf(error));
      }
    }
    this.done++;
  }

  finish(): void {
    const { sortInto, xmp } = this.flags;
    const pictures = counted(this.done, 'picture');
    if (this.problems > MOST_WARNINGS) warn(`warning: and ${this.problems - MOST_WARNINGS} more like these.`);
    if (sortInto !== undefined) warn(`Sorted ${pictures} into ${sortInto}.`);
    else if (xmp && this.problems > 0)
      throw new Error(`Rated ${pictures}, but ${counted(this.problems, 'sidecar')} could not be written.`);
    else if (xmp) warn(`Rated ${pictures} in their sidecars.`);
  }
}
