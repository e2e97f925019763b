/** What every entry of a zip goes through, whoever unpacks it: the limits, the checksum and the errors. */
import { messageOf, refuse, RungError } from '../../math/errors';
import { LIMITS, megabytes, tooLarge } from '../../math/limits';

/** What a zip's directory says of an entry. */
export interface ZipRecord {
  readonly name: string;
  /** Unpacked. Unpacking stops as soon as it passes this. */
  readonly size: number;
  readonly checksum: number;
  readonly encrypted: boolean;
  /** The bytes of a name whose encoding is only a guess. */
  readonly guessedFrom?: Uint8Array;
}

/** Both methods unpack on demand, and refuse an entry of more than `limit` bytes unread. */
export interface ZipEntry extends Pick<ZipRecord, 'name' | 'size' | 'guessedFrom'> {
  bytes(limit?: number): Promise<Uint8Array<ArrayBuffer>>;
  /** A stored entry is a slice of the zip, which costs no memory. */
  blob(limit?: number): Promise<Blob>;
}

/** An entry's contents in either form or in both, with the size and the checksum that they turned out to have. */
export type Unpacked = Pick<ZipRecord, 'size' | 'checksum'> &
  ({ bytes: Uint8Array<ArrayBuffer>; blob?: Blob } | { bytes?: undefined; blob: Blob });

/** The bytes that a zip may unpack to in all. Many entries that each keep their limit can still fill a disk. */
export interface Allowance {
  readonly total: number;
  used: number;
}

export function unpackingAllowance(zipBytes: number): Allowance {
  return { total: 2 * LIMITS.pictureBytes + 100 * zipBytes, used: 0 };
}

export function zipEntry(
  zipName: string,
  record: ZipRecord,
  allowance: Allowance,
  unpack: () => Unpacked | Promise<Unpacked>,
): ZipEntry {
  const { name, size, guessedFrom } = record;
  async function checked(limit: number = LIMITS.pictureBytes): Promise<Unpacked> {
    const path = `${zipName}/${name}`;
    if (size > limit) throw tooLarge(path, limit);
    if (record.encrypted) refuse(`${path} is locked with a password. Zip it again without one.`);
    if (allowance.used + size > allowance.total) {
      const past = `${megabytes(allowance.total)}, the limit for a zip of this size`;
      throw new RungError('limit', `${path} unpacks past ${past}. Unpack the zip first.`);
    }
    allowance.used += size;
    try {
      const found = await unpack();
      if (found.size !== size || found.checksum >>> 0 !== record.checksum) throw new Error('its checksum is wrong');
      return found;
    } catch (error) {
      refuse(`${path} cannot be unpacked (${messageOf(error)}). Get a fresh copy.`);
    }
  }
  return {
    name,
    size,
    guessedFrom,
    async bytes(limit) {
      const { bytes, blob } = await checked(limit);
      return bytes ?? new Uint8Array(await blob.arrayBuffer());
    },
    async blob(limit) {
      const { bytes, blob } = await checked(limit);
      return bytes ? (blob ?? new Blob([bytes])) : blob;
    },
  };
}
