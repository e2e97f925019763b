/** Files that hold pictures in forms that Rung does not read. Each is named, with the way out. */
import { refuse, RungError } from '../../math/errors';
import type { TiffTags } from './tiff';

const TO_PNG = 'Export it as PNG or JPEG';

/** Each with its endings, and its first bytes as Latin-1. */
const KINDS = {
  dicom: ['a DICOM file', 'Export its picture as PNG from a DICOM viewer', /^(dcm|dicom)$/, /^[^]{128}DICM/],
  raw: [
    "a camera's raw file",
    'Export it as JPEG from your photo program',
    /^(3fr|arw|cr[23w]|dcr|dng|erf|iiq|kdc|mef|mos|mrw|nef|nrw|orf|pef|raf|raw|rw[2l]|sr[2fw]|x3f)$/,
    /^(II\*\0[^]{4}CR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD|[^]{4}ftypcrx )/,
  ],
  video: [
    'a video',
    'Save its frames as pictures, or add it to a project in the studio, outside any zip',
    /^(mp4|m4v|mov|avi|mkv|webm|ogv|mpe?g|wmv|mts|3gp)$/,
  ],
  pdf: ['a PDF document', 'Export its pages as PNG or JPEG', /^pdf$/, /^%PDF-/],
  svg: ['an SVG drawing', TO_PNG, /^svgz?$/],
  photoshop: ['a Photoshop document', TO_PNG, /^ps[db]$/, /^8BPS/],
  jpegXl: ['a JPEG XL picture', TO_PNG, /^jxl$/, /^(\xff\n|[^]{4}JXL )/],
  jpeg2000: ['a JPEG 2000 picture', TO_PNG, /^(jp[2fx]|j2[kc])$/, /^[^]{4}jP {2}/],
  netpbm: ['a Netpbm picture', TO_PNG, /^p[bgpn]m$/],
  hdr: ['an HDR picture', TO_PNG, /^(exr|hdr)$/],
  volume: ['a medical volume', 'Export its slices as PNG', /^(nii|nrrd|mh[ad])$/],
  slide: ['a whole-slide scan', 'Export tiles of it as PNG or JPEG', /^(svs|ndpi|mrxs|czi|scn)$/],
} satisfies Record<string, [what: string, way: string, ending: RegExp, start?: RegExp]>;

const TIFF = { reducedPage: 1, sensorData: [32_803, 34_892] };

function refusal([what, way]: (typeof KINDS)[keyof typeof KINDS], name: string): RungError {
  return new RungError('bad-input', `${name} is ${what}, which cannot be read here. ${way}.`);
}

/** Many of these start as a TIFF does, so the ending counts unless the bytes are plainly some `other` picture's. */
export function checkKind(name: string, head: Uint8Array, other: boolean): void {
  const ending = /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? '';
  const start = String.fromCharCode(...head.subarray(0, 132));
  const kinds = Object.values(KINDS);
  const kind =
    kinds.find(([, , , bytes]) => bytes?.test(start)) ?? kinds.find((each) => !other && each[2].test(ending));
  if (kind) throw refusal(kind, name);
}

/** A raw file under another name. Its first page is a thumbnail, or the sensor's own numbers. */
export function checkNotRaw({ t254, t262, t330, t50706 }: TiffTags, name: string): void {
  const hidesPicture = t330 !== undefined && ((t254?.[0] ?? 0) & TIFF.reducedPage) !== 0;
  if (t50706 || hidesPicture || TIFF.sensorData.includes(t262?.[0] ?? 0)) throw refusal(KINDS.raw, name);
  if (t254?.[0] !== TIFF.reducedPage) return;
  refuse(`${name} starts with a thumbnail, and not with its picture. ${TO_PNG}.`);
}
