/**
 * Grades on their way into a file. They grow in `<file>.partial`, and `<file>.journal` gets a record for the header and
 * for each picture: the length of its rows, and a hash of those rows with the stamp of what they were made from. So one
 * comparison finds a torn line, a picture that lacks some of its faces, and a picture that is new, changed or gone.
 */
import { createHash } from 'node:crypto';
import {
  closeSync,
  copyFileSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { onFile } from '../errors';
import { putInPlace, type FileOutput } from '../output';

/** In bytes: 4 for the length, 1 for whether the picture was refused, and the rest for the hash. */
const RECORD = 20;
const HASH_AT = 5;

function recordOf(stamp: string, rows: Buffer, refused: boolean): Buffer {
  const record = Buffer.alloc(RECORD);
  record.writeUInt32LE(rows.length);
  record[4] = Number(refused);
  createHash('sha256').update(stamp).update(rows).digest().copy(record, HASH_AT);
  return record;
}

function read(descriptor: number, length: number, position: number): Buffer {
  const bytes = Buffer.alloc(Math.max(0, Math.min(length, fstatSync(descriptor).size - position)));
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
}

function write(descriptor: number, bytes: Buffer, position: number): void {
  for (let at = 0; at < bytes.length;) at += writeSync(descriptor, bytes, at, bytes.length - at, position + at);
}

function namesOf({ path }: FileOutput): { rows: string; journal: string } {
  return { rows: `${path}.partial`, journal: `${path}.journal` };
}

export class PartialFile {
  private readonly names: ReturnType<typeof namesOf>;
  private readonly rows: number;
  private readonly journal: number;
  private length = 0;
  private records = 0;

  /** Whether a run that did not finish has left rows. */
  static exists(output: FileOutput): boolean {
    const { rows, journal } = namesOf(output);
    return existsSync(rows) && (statSync(journal, { throwIfNoEntry: false })?.size ?? 0) > RECORD;
  }

  /** The journal is always a new file, by which a run that is still going learns that another has taken over. */
  constructor(
    private readonly output: FileOutput,
    resume: boolean,
  ) {
    const { rows, journal } = (this.names = namesOf(output));
    [this.rows, this.journal] = this.writing(() => {
      if (resume) {
        copyFileSync(journal, `${journal}.partial`);
        renameSync(`${journal}.partial`, journal);
      } else {
        for (const name of [journal, rows]) rmSync(name, { force: true });
      }
      return [rows, journal].map((name) => openSync(name, resume ? 'r+' : 'wx+'));
    });
  }

  private writing<T>(step: () => T): T {
    return onFile('write', this.output.name, step);
  }

  private checkOwner(): void {
    if (statSync(this.names.journal, { throwIfNoEntry: false })?.ino === fstatSync(this.journal).ino) return;
    throw new Error('another run has taken it over, or its journal was deleted');
  }

  /** Keeps the earlier run's next rows, if they are whole and were made from the same. Otherwise it gives nothing. */
  keep(stamp: string): { refused: boolean; rows: string } | undefined {
    const record = read(this.journal, RECORD, RECORD * this.records);
    if (record.length < RECORD) return undefined;
    const rows = read(this.rows, record.readUInt32LE(), this.length);
    const refused = record[4] === 1;
    if (!recordOf(stamp, rows, refused).equals(record)) return undefined;
    this.length += rows.length;
    this.records++;
    return { refused, rows: rows.toString() };
  }

  /** Drops what `keep` has not reached, and gives the number of pictures in it. */
  dropRest(): number {
    const dropped = Math.floor(fstatSync(this.journal).size / RECORD) - this.records;
    ftruncateSync(this.journal, RECORD * this.records);
    ftruncateSync(this.rows, this.length);
    return dropped;
  }

  add(stamp: string, text: string, refused = false): void {
    const rows = Buffer.from(text);
    this.writing(() => {
      this.checkOwner();
      write(this.rows, rows, this.length);
      write(this.journal, recordOf(stamp, rows, refused), RECORD * this.records);
    });
    this.length += rows.length;
    this.records++;
  }

  finish(): void {
    this.writing(() => {
      this.checkOwner();
      this.dropRest();
      putInPlace(this.rows, this.names.rows, this.output.path);
      closeSync(this.journal);
      rmSync(this.names.journal);
    });
  }
}
