/** Cloudflare Pages takes no file over 25 MiB, so a site's larger model is cut into pieces, and its own file lists them. */
import { joinedBytes, range } from '../math/numbers';
import { checkSize } from './archive';
import { download } from './download';

const LARGEST_FILE = 25 * 2 ** 20;
const HEADING = 'This Rung model is in pieces. Join them in order to get its file. Their number is ';

/** The files to write, by name. The pieces of `model.rung` are `model.rung.1` and so on. */
export function inPieces(name: string, bytes: Uint8Array): [string, Uint8Array][] {
  const count = Math.ceil(bytes.length / LARGEST_FILE);
  if (count <= 1) return [[name, bytes]];
  const pieces = range(count).map((k): [string, Uint8Array] => [
    `${name}.${k + 1}`,
    bytes.subarray(k * LARGEST_FILE, (k + 1) * LARGEST_FILE),
  ]);
  return [[name, new TextEncoder().encode(`${HEADING}${count}\n`)], ...pieces];
}

/** The bytes that came from `url`, or those of the pieces that they list. */
export async function withPieces(url: string, bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const start = new TextDecoder().decode(bytes.subarray(0, HEADING.length + 2));
  const count = start.startsWith(HEADING) ? parseInt(start.slice(HEADING.length)) : 0;
  if (!(count > 0)) return bytes;
  checkSize(url, (count - 1) * LARGEST_FILE);
  const addressOf = (k: number): string => url.replace(/(?=[?#])|$/, `.${k + 1}`);
  return joinedBytes(await Promise.all(range(count).map((k) => download(addressOf(k), (piece) => piece))));
}
