/** The files of a delivery. The originals are only read. */
import { messageOf, unreadable, type Problem } from '../../ordinal/basics';
import { isSomeonesOwn, ratingInXmp, readRating, withRating } from '../../ordinal/formats';
import { baseName } from '../project/paths';
import { embedRating } from './embed-rating';
import { copyName, nameGiver } from './names';
import { keepsRating } from './stars';

export interface Original {
  name: string;
  file: () => Promise<Blob>;
  /** Its sidecar, whose other contents go along. */
  sidecar?: Blob;
  /** A safe name, or nothing for the delivery's own folder. */
  folder?: string;
  stars?: number;
  replacesOneStar?: boolean;
}

export interface Copy {
  folder?: string;
  name: string;
  file: Blob;
  modified?: Date;
}

/** How far a delivery has come. `kept` counts the pictures that keep a rating which Rung did not write. */
export interface Copied {
  count: number;
  kept: number;
}

export interface RatedCopy {
  file: Blob;
  sidecar?: Blob;
  /** What kept the rating out of the copy, or the old sidecar's contents out of the new one. */
  problems: string[];
  /** The picture has someone's own rating, and so got no other. */
  kept?: boolean;
}

/** The stars of the picture or its sidecar, if Rung did not write them. A damaged sidecar has none. */
export async function ownRating(file: Blob, sidecar?: Blob): Promise<number | undefined> {
  const beside = await sidecar
    ?.text()
    .then((xmp) => ratingInXmp(xmp, 'the sidecar'))
    .catch(() => undefined);
  return (isSomeonesOwn(beside) ? beside : [await readRating(file)].find(isSomeonesOwn))?.stars;
}

/** The rating goes inside where the format has room, and into a sidecar if it has not, or one is given or asked for. */
export async function ratedCopy(
  file: Blob,
  {
    name,
    sidecar: former,
    stars,
    replacesOneStar,
  }: Pick<Original, 'name' | 'sidecar' | 'replacesOneStar'> & { stars: number },
  alwaysSidecar = false,
): Promise<RatedCopy> {
  const problems: string[] = [];
  if (keepsRating(await ownRating(file, former), replacesOneStar))
    return { file, sidecar: former, problems, kept: true };
  const failed = (error: unknown): undefined =>
    void problems.push(`${messageOf(error)} A new sidecar holds the rating.`);
  const rated = await embedRating(file, stars, name).catch(failed);
  if (rated && !former && !alwaysSidecar) return { file: rated, problems };
  const updated = await former
    ?.arrayBuffer()
    .then((bytes) => withRating(new Uint8Array(bytes), stars, `the sidecar of ${name}`))
    .catch(failed);
  return { file: rated ?? file, sidecar: new Blob([updated ?? withRating(undefined, stars, name)]), problems };
}

/** A picture that cannot be read any more is reported, and the rest go on. */
export async function* copiesOf(
  originals: readonly Original[],
  onProblem: (problem: Problem) => void,
  onCopied: (copied: Copied) => void,
): AsyncGenerator<Copy> {
  const give = nameGiver();
  let count = 0;
  let kept = 0;
  for (const original of originals) {
    const { name: path, folder, stars } = original;
    let file: Blob;
    try {
      file = await original.file();
      await file.slice(0, 1).arrayBuffer();
    } catch (error) {
      onProblem({ file: path, message: unreadable(path, error).message });
      continue;
    }
    const name = baseName(give(`${folder}/${copyName(path)}`));
    const modified = file instanceof File ? new Date(file.lastModified) : undefined;
    const copy: RatedCopy =
      stars === undefined
        ? { file, sidecar: original.sidecar, problems: [] }
        : await ratedCopy(file, { ...original, stars });
    for (const message of copy.problems) onProblem({ file: path, message });
    yield { folder, name, file: copy.file, modified };
    if (copy.sidecar) yield { folder, name: `${name}.xmp`, file: copy.sidecar };
    if (copy.kept) kept++;
    onCopied({ count: ++count, kept });
  }
}
