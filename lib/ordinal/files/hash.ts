import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** The SHA-256 of a blob's bytes, in hex. It avoids `crypto.subtle`, which a page on plain HTTP lacks. */
export async function sha256(blob: Blob): Promise<string> {
  return bytesToHex(digest(new Uint8Array(await blob.arrayBuffer())));
}
