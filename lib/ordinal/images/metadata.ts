/** What a picture's EXIF and XMP say. */
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import ExifReader from 'exifreader';

const XMP = 'http://ns.adobe.com/xap/1.0/';
/** libvips writes a PNG's XMP as a plain text of this name. */
const PNG_TEXT = 'XML:com.adobe.xmp';

const parser = new DOMParser({ onError: onErrorStopParsing });

/** From 1 to 5. 0 is unrated and −1 is rejected. */
function starsIn(rating?: string | null): number | undefined {
  const stars = parseFloat(rating ?? '');
  return stars >= -1 && stars <= 5 ? stars : undefined;
}

/** It throws where the text is not XML. A rating is an attribute or an element. */
export function starsInXmp(text: string): number | undefined {
  const document = parser.parseFromString(text.trim(), 'text/xml');
  const holder = [...document.getElementsByTagName('*')].find((element) => element.hasAttributeNS(XMP, 'Rating'));
  return starsIn(
    holder?.getAttributeNS(XMP, 'Rating') ?? document.getElementsByTagNameNS(XMP, 'Rating')[0]?.textContent,
  );
}

export async function readStars(picture: Blob): Promise<number | undefined> {
  const includeTags = { xmp: ['Rating'], png: [PNG_TEXT] };
  const options = { async: true, expanded: true, includeTags, domParser: parser } as const;
  const { xmp, pngText } = await ExifReader.load(await picture.arrayBuffer(), options);
  const text = pngText?.[PNG_TEXT]?.description;
  return text ? starsInXmp(text) : starsIn(xmp?.Rating?.description);
}

export async function readOrientation(file: Blob): Promise<number | undefined> {
  const { exif } = ExifReader.load(await file.arrayBuffer(), {
    expanded: true,
    includeTags: { exif: ['Orientation'] },
  });
  return exif?.Orientation?.value;
}
