/**
 * A phone's JPEG may end in further images, such as an HDR gain map. Its MPF segment (CIPA DC-007) lists their sizes,
 * and their offsets from that segment, so it must follow any change in the length of the first image.
 */
const APP2 = 0xe2;
const START_OF_SCAN = 0xda;
const MPF = 0x4d504600;
const ENTRIES_TAG = 0xb002;
/** In bytes. An image's entry has its size at 4, and its offset at 8, which is 0 for the first. */
const FIELD = 12;
const ENTRY = 16;

/** The MPF segment's data, and where it lies, for a file that has `grown` by so many bytes at `changedAt`. */
export function movedImages(
  jpeg: Uint8Array<ArrayBuffer>,
  changedAt: number,
  grown: number,
): { start: number; end: number; bytes: Uint8Array<ArrayBuffer> } | undefined {
  const file = new DataView(jpeg.buffer);
  for (let at = 2, end; at + 8 <= jpeg.length && jpeg[at] === 0xff && jpeg[at + 1] !== START_OF_SCAN; at = end) {
    end = jpeg[at + 1] === 0xff ? at + 1 : at + 2 + file.getUint16(at + 2);
    if (jpeg[at + 1] !== APP2 || file.getUint32(at + 4) !== MPF) continue;
    const start = at + 8;
    const bytes = jpeg.slice(start, end);
    const view = new DataView(bytes.buffer);
    const little = bytes[0] === 0x49;
    const add = (place: number): void => view.setUint32(place, view.getUint32(place, little) + grown, little);
    const directory = view.getUint32(4, little);
    for (let k = 0, field = directory + 2; k < view.getUint16(directory, little); k++, field += FIELD) {
      if (view.getUint16(field, little) !== ENTRIES_TAG) continue;
      const first = view.getUint32(field + 8, little);
      for (let entry = first; entry < first + view.getUint32(field + 4, little); entry += ENTRY) {
        if (view.getUint32(entry + 8, little) === 0) add(entry + 4);
        else if (changedAt > start) add(entry + 8);
      }
    }
    return { start, end, bytes };
  }
  return undefined;
}
