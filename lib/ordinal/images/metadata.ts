/** What a picture's EXIF and XMP say. */
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import ExifReader from 'exifreader';
import { isSomeonesOwn, ratingInXmp, starRating, type StarRating } from './xmp';

/** libvips writes a PNG's XMP as a plain text of this name. */
const PNG_TEXT = 'XML:com.adobe.xmp';

const domParser = new DOMParser({ onError: onErrorStopParsing });

/** Of two places that hold a rating, the first wins, unless it is Rung's and the second a person's. */
export function firstRating(first?: StarRating, second?: StarRating): StarRating | undefined {
  return first?.byRung && isSomeonesOwn(second) ? second : (first ?? second);
}

/** A JPEG may follow its XMP with an extension, which is a second document and holds no rating. */
function ratingInPacket(text: string = ''): StarRating | undefined {
  try {
    return ratingInXmp(/<x:xmpmeta[^]*?<\/x:xmpmeta>/.exec(text)?.[0] ?? text, 'the picture');
  } catch {
    return undefined;
  }
}

/** The rating and the EXIF orientation. Metadata that cannot be read does no harm to the picture, and gives neither. */
export async function readMetadata(picture: Blob): Promise<{ rating?: StarRating; orientation: number }> {
  const includeTags = { xmp: true as const, exif: ['Rating', 'Orientation'], png: [PNG_TEXT] };
  const options = { async: true, expanded: true, includeTags, domParser } as const;
  const tags = await picture
    .arrayBuffer()
    .then((bytes) => ExifReader.load(bytes, options))
    .catch(() => undefined);
  const inXmp = ratingInPacket(tags?.pngText?.[PNG_TEXT]?.description ?? tags?.xmp?._raw);
  const inExif = starRating(Number((tags?.exif as { Rating?: { value: number } } | undefined)?.Rating?.value));
  // A camera writes "unrated" into the XMP, and Windows may then rate in the EXIF alone.
  const rating = inXmp?.stars === 0 ? (inExif ?? inXmp) : firstRating(inXmp, inExif);
  return { rating, orientation: tags?.exif?.Orientation?.value ?? 1 };
}

export async function readRating(picture: Blob): Promise<StarRating | undefined> {
  return (await readMetadata(picture)).rating;
}

export async function readOrientation(file: Blob): Promise<number | undefined> {
  const { exif } = ExifReader.load(await file.arrayBuffer(), {
    expanded: true,
    includeTags: { exif: ['Orientation'] },
  });
  return exif?.Orientation?.value;
}
