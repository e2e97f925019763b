/** What a file says of its colours, and the kinds that no two programs show alike. */
import { refuse } from '../../math/errors';
import { segmentsOf } from './jpeg';
import { readTiffTags } from './tiff';

const TIFF_CMYK = 5;
/** In a HEIF's `nclx` box, by ITU-T H.273: the primaries of BT.2020, DCI-P3 and Display P3, and the curves of HDR. */
const WIDE_PRIMARIES = [9, 11, 12];
const HDR_CURVES = [16, 18];

function textOf(bytes: Uint8Array): string {
  return new TextDecoder('latin1').decode(bytes);
}

/** The ICC profile in the first bytes of a HEIC or an AVIF. */
export function heifProfile(head: Uint8Array): Uint8Array | undefined {
  const at = textOf(head).search(/colr(prof|rICC)/);
  if (at < 4) return undefined;
  return head.subarray(at + 8, at - 4 + new DataView(head.buffer, head.byteOffset).getUint32(at - 4));
}

function isCmykJpeg(head: Uint8Array): boolean {
  const isFrame = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
  return segmentsOf(head).find(({ marker }) => isFrame(marker))?.data[5] === 4;
}

/** Browsers convert such colours, and the decoders under Node do not. */
function isWideHeif(head: Uint8Array): boolean {
  const at = textOf(head).indexOf('colrnclx');
  return at >= 0 && !heifProfile(head) && (WIDE_PRIMARIES.includes(head[at + 9]) || HDR_CURVES.includes(head[at + 11]));
}

/** `head` reaches the picture's size, and so is the whole of a TIFF. */
export function checkColours(format: string, head: Uint8Array, name: string): void {
  const isCmyk = format === 'jpeg' ? isCmykJpeg(head) : format === 'tiff' && readTiffTags(head).t262?.[0] === TIFF_CMYK;
  const isWide = (format === 'heic' || format === 'avif') && isWideHeif(head);
  if (!isCmyk && !isWide) return;
  const kind = isCmyk ? 'is in CMYK' : 'is in HDR or wide-gamut colours with no ICC profile';
  refuse(`${name} ${kind}, which programs turn into different colours. Save it as sRGB.`);
}
