/** One picture in every format: red and green above blue and white. */
import CRC32 from 'crc-32';
import { encode } from 'fast-png';
import sharp from 'sharp';

export const WIDTH = 128;
export const HEIGHT = 64;
export const QUARTERS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
export const GREYS = [0, 85, 170, 255];

export function paint(quarters: number[][], width = WIDTH, height = HEIGHT) {
  return Array.from(
    { length: width * height },
    (_, i) => quarters[(i < (width * height) / 2 ? 0 : 2) + (i % width < width / 2 ? 0 : 1)],
  ).flat();
}

export function drawing(quarters = QUARTERS) {
  const channels = quarters[0].length as 1 | 2 | 3 | 4;
  return sharp(Buffer.from(paint(quarters)), { raw: { width: WIDTH, height: HEIGHT, channels } });
}

/** Stored so that it is upright only after the turn that the orientation asks for. */
export async function turned(orientation: number) {
  const [r, g, b, w] = QUARTERS;
  const stored = [
    [r, g, b, w],
    [g, r, w, b],
    [w, b, g, r],
    [b, w, r, g],
    [r, b, g, w],
    [g, w, r, b],
    [w, g, b, r],
    [b, r, w, g],
  ][orientation - 1];
  const [width, height] = orientation >= 5 ? [HEIGHT, WIDTH] : [WIDTH, HEIGHT];
  return sharp(Buffer.from(paint(stored, width, height)), { raw: { width, height, channels: 3 } }).withMetadata({
    orientation,
  });
}

export function deepPng(bits: number, quarters = GREYS.map((grey) => [grey])) {
  const data = Uint16Array.from(paint(quarters), (value) => Math.round((value / 255) * (2 ** bits - 1)));
  return Buffer.from(encode({ width: WIDTH, height: HEIGHT, data, depth: 16, channels: quarters[0].length }));
}

/** A PNG whose header claims another size, with a checksum that fits. */
export function pngClaiming(width: number, height: number, png = deepPng(12)) {
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeInt32BE(CRC32.buf(png.subarray(12, 29)), 29);
  return png;
}

function bmp() {
  const [r, g, b, w] = QUARTERS.map((colour) => colour.toReversed());
  const header = Buffer.alloc(54);
  header.write('BM');
  const fields = { 2: 54 + 3 * WIDTH * HEIGHT, 10: 54, 14: 40, 18: WIDTH, 22: HEIGHT, 26: 1 + (24 << 16) };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  return Buffer.concat([header, Buffer.from(paint([b, w, r, g]))]);
}

/** A big-endian TIFF of uncompressed strips of equal length, with its directory first. */
export function tiff(strips: Buffer[], tags: Record<number, number[]>) {
  const start = 1024;
  const all = {
    256: [WIDTH],
    257: [HEIGHT],
    273: strips.map((strip, i) => start + i * strip.length),
    279: strips.map((strip) => strip.length),
    ...tags,
  };
  const head = Buffer.alloc(start);
  head.write('4d4d002a00000008', 'hex');
  head.writeUInt16BE(Object.keys(all).length, 8);
  Object.entries(all).forEach(([tag, values], i) => {
    const entry = 10 + 12 * i;
    const outside = 256 + 32 * i;
    head.writeUInt16BE(Number(tag), entry);
    head.writeUInt16BE(4, entry + 2);
    head.writeUInt32BE(values.length, entry + 4);
    head.writeUInt32BE(values.length > 1 ? outside : values[0], entry + 8);
    values.forEach((value, k) => head.writeUInt32BE(value, outside + 4 * k));
  });
  return Buffer.concat([head, ...strips]);
}

export function cmykTiff() {
  const inks = QUARTERS.map((rgb) => [...rgb.map((value) => 255 - value), 0]);
  return tiff([Buffer.from(paint(inks))], { 258: [8], 262: [5], 277: [4] });
}

/** No encoder for HEVC installs everywhere, so this is the same drawing, encoded once with libheif and x265. */
const HEIC = [
  'AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAT9tZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAAA5waXRtAAAA',
  'AAABAAAAImlsb2MAAAAAREAAAQABAAAAAAFjAAEAAAAAAAAASwAAACNpaW5mAAAAAAABAAAAFWluZmUCAAAAAAEAAGh2YzEAAAAAv2lwcnAAAACh',
  'aXBjbwAAAHVodmNDAQNwAAAAAAAAAAAAHvAA/P34+AAADwMgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQCEAAQAoQgEBA3AAAAMAkAAAAwAA',
  'AwAeoBAgQWW6kkprmwIAAAMAAgAAAwACECIAAQAHRAHBcrAiQAAAABRpc3BlAAAAAAAAAIAAAABAAAAAEHBpeGkAAAAAAwgICAAAABZpcG1hAAAA',
  'AAAAAAEAAQOBAoMAAABTbWRhdAAAAEcoAa8TgOaocNP//iaUf/1Y54fp5dLQln/903sL/OURf/HjNXP/9KbUwKx+Ocnf3sa//On63ARgf+R26f+a',
  'tzDnjCPh/qbvcA==',
].join('');

/** The drawing at four times the size, lying down, with a preview at twice the size. */
const HEIC_WITH_PREVIEW = [
  'AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAmptZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAAEZpbG9jAAAA',
  'AERAAAMAAQAAAAACjgABAAAAAAAAA9EAAgAAAAAGXwABAAAAAAAAACQAAwAAAAAGgwABAAAAAAAAAa0AAABNaWluZgAAAAAAAwAAABVpbmZlAgAA',
  'AAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAABVpbmZlAgAAAAADAABodmMxAAAAAA5waXRtAAAAAAABAAABdGlwcnAAAAFNaXBjbwAA',
  'AHlodmNDAQNwAAAAkAAAAAAAP/AA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAP7oCQGEAAQAsQgEBA3AAAAMAkAAAAwAAAwA/oAgI',
  'AgFlupJKa5uAhoMCAAADADIAAAMAAhBiAAEAB0QBwXKwYkAAAAATY29scm5jbHgAAQANAAaAAAAAFGlzcGUAAAAAAAABAAAAAgAAAAAQcGl4aQAA',
  'AAADCAgIAAAACWlyb3QDAAAAeGh2Y0MBA3AAAACQAAAAAAAe8AD8/fj4AAAPA2AAAQAYQAEMAf//A3AAAAMAkAAAAwAAAwAeugJAYQABACtCAQED',
  'cAAAAwCQAAADAAADAB6gECAQFlupJKa5uAhoMCAAAAMDIAAAAwAhYgABAAdEAcFysCJAAAAAFGlzcGUAAAAAAAAAgAAAAQAAAAAfaXBtYQAAAAAA',
  'AAACAAEFgQIDBIUAAwSGBwSFAAAAKGlyZWYAAAAAAAAADmNkc2MAAgABAAEAAAAOdGhtYgADAAEAAQAABaptZGF0AAADzSgBrwnECDGUkI6rY2OA',
  'ITl1X1/5lX//+mbX//ycx50HMPLuNNZ4fx4bj/c/+339PkTf+5q4VnW//wIwKhAvHk+i9zMXdhHpRnp83Cg4J7ElJfsYNGloLIJcESfIHuRREj8P',
  'W/sYYndWo5bfZCYrgakLiyXRHwkcwBv4hhCRFTZBXpLCJ807c3+uFVxAsimQLays5ycXGV6+oBOEbDOYskBeHBziuXsv9nboy9bqFrYpF3t70gNA',
  'AcoBy4o0DD/mVPRKJg2IUKxko9fAacXX/2FeMEAMeJMAA4iUyEZvjomRzRTfPjaKjBfoAlBgtoDR0Q4ZFoN6Ah7SubAcR4uOZLzEP+uR7GztLMCN',
  'htFBEpfiTh/OWNXxaND/4uFVxAsimQLays5xA9s3X4fn5oFJRtnpSZ8HOW5ey/2dujL1uoWtiRre3vSA0ABygHLijQMQAZU9EomDYhQrGSj1wnYp',
  '7P+0pkAAMGCHAAFYcS+HPUCSwMBmSlIADr0GBFW11CaOiHDItBvQEPaVzYDiPFyTJeYh/1yPY2dpZgQ99ooIlL8ScP5yxq+LRogCzMLIsRHHJSjG',
  '6D97Sja9fUAnCNhnMWSAvDg5z3L2X+zt0Zet1C1sQXD296QGgAOUA5cUaBiAjKnolEwbEKFYyUetNbn/N/zm1gAEDPJYvvuoV//9k4rE/Lbx3/o0',
  'pbfwA6E3HPHsZQFcUwZ8/Z21lvo5mjAz6FhdcOLGqV2s+A+sSXtpebxo827jtRkgsN2p+l9rMiBVG/pOXQnR8ZZtbZS/XTzO9T52bSFCFJQdly/z',
  'ezOEeOspWbwq+Nmf5ovmQ/jpYLBldOVx8Ev/7ZoQd28a9aq9Tr+ZWF3ITnSeMZQ1Krv///+GAsj+eemv9hCC1//76j++lzSNgC4trIUDnsGoyPyb',
  'AwCMeZjHU2HosUtF2ArtzZOnJmie+Oexb0sMUvFSA2Gs6bu1aRXZE4fhn2aY5Xr29FJgvaBq0LHN8EcBQ7IicnSNUScowDA/V4rNp+0ihYV//+gx',
  'cAEvAAAGRtzL0Ifv7jhuuyAEs/qewpw0FBXVYGJSS7TvE4vJym9S13r+FYT6kBsVZ03dq0iuyJw/DVxXHl+lD+tBHe0DVoWOb4I4Co+RE5Okaok7',
  'RgGB+rxWbT9pEA7///9N8QAMmFMACBixpbRNW6Ndq6HwFmC5OglsPRYpaLsBZF2neJxeTlN6lvfX8Kwn1IDZKzpu7VpFdkTh+HIbuPL9KH9aCW9o',
  'GrQsc3wRwFiMiJydI1RJ6jAMD9Xis2n7SICWP//6HmQAdkAAAAAGRXhpZgAATU0AKgAAAAgAAQESAAMAAAABAAYAAAAAAAAAAAGpKAGvCeAhOXVf',
  'X/mVf//6Ztf//JzHnQcw8uZbPP5/fHO/p8ib/3NXJgum//wIwEXutIFUeMo5S/LLcNtBLeO/lJqpTMDXJvbQ1uzaKJHoCHtK5sBxHi4pkvMQ/65H',
  'sbO0swJHv8PkSl+JOH85Y1fFo0P7i4VXECyKZAtrKznJwsWr19QCcI2GcxZIC8ODnFcvZf7O3Rl63ULWxSLvb3pAaAA5QDlxRoGH/MqeiUTBsQoV',
  'jJR693C+d//gRgYwt003/9nNv/+P3Lb+xqnM48zH3KxgWo7jAnWUFCBu4uFCzdrVeV64vbTSzlenC0A6GLKynaqoo5gPrU7S51Qdpqky6Rl73ClW',
  'zrNNhOqlR/WvxJQZIJUHyadUYTBeki+3DJkEag44tFFBfsbjJo+g+hoLKLrFQA7qocV4/+6S2J+t2tH7yHyLJ/31G/gOoaaQg8dHgVHCQAuiJbKr',
  'tSVR88HxzJaXu+8yf4L9f+vypc+lAFVtVycFfc+I7g/mibhIKupiE6+p4M61svIslkHmm3377cYDz0H+bFCf42baMZ7mul/S4LdRH/zCpfA=',
].join('');

export function heicWithPreview() {
  return Buffer.from(HEIC_WITH_PREVIEW, 'base64');
}

/** A phone held upright stores its photo lying down, with a box that says how many quarter turns to the left it needs. */
export function heic(quarterTurns = 0, profile?: Buffer) {
  const plain = Buffer.from(HEIC, 'base64');
  if (quarterTurns === 0 && !profile) return plain;
  const at = (box: string) => plain.indexOf(box) - 4;
  const grow = (position: number, by: number) => plain.writeUInt32BE(plain.readUInt32BE(position) + by, position);
  const added = Buffer.from([
    0,
    0,
    0,
    0,
    ...(profile ? [...Buffer.from('colrprof'), ...profile] : [...Buffer.from('irot'), quarterTurns]),
  ]);
  added.writeUInt32BE(added.length);
  grow(at('ipco'), added.length);
  grow(at('ipma'), 1);
  for (const position of [at('meta'), at('iprp'), at('iloc') + 20]) grow(position, added.length + 1);
  plain[at('ipma') + 18]++;
  return Buffer.concat([
    plain.subarray(0, at('ipma')),
    added,
    plain.subarray(at('ipma'), at('mdat')),
    Buffer.from([0x84]),
    plain.subarray(at('mdat')),
  ]);
}

export async function everyFormat() {
  return {
    jpeg: await drawing().jpeg({ quality: 95 }).toBuffer(),
    png: await drawing().png().toBuffer(),
    webp: await drawing().webp({ quality: 95 }).toBuffer(),
    avif: await drawing().avif({ quality: 90, effort: 0 }).toBuffer(),
    gif: await drawing().gif().toBuffer(),
    tiff: await drawing().tiff({ compression: 'lzw' }).toBuffer(),
    bmp: bmp(),
    heic: heic(),
  };
}
