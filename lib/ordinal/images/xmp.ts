/** A star rating in XMP, as a sidecar or inside a picture holds it. */
import { DOMParser, onErrorStopParsing, XMLSerializer, type Document, type Element, type Node } from '@xmldom/xmldom';
import { refuse } from '../math/errors';
import { groupBy } from '../math/lists';

const XMP = 'http://ns.adobe.com/xap/1.0/';
const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
/** `rung:Rating` repeats the stars that Rung wrote. Once someone changes the rating, the two differ, and it is theirs. */
const RUNG = 'urn:rung:xmp/1.0/';
const EMPTY = `<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="${RDF}"/></x:xmpmeta>
<?xpacket end="w"?>`;

export interface StarRating {
  /** From 1 to 5. 0 is unrated and −1 is rejected. */
  readonly stars: number;
  readonly byRung: boolean;
}

export function starRating(stars: number, byRung: boolean = false): StarRating | undefined {
  return stars >= -1 && stars <= 5 ? { stars, byRung } : undefined;
}

/** Whether a person, or another program, has rated or rejected the picture. */
export function isSomeonesOwn(rating: StarRating | undefined): rating is StarRating {
  return rating !== undefined && rating.stars !== 0 && !rating.byRung;
}

function parseXml(xmp: Uint8Array | string): Document | undefined {
  try {
    const text = typeof xmp === 'string' ? xmp : new TextDecoder('utf-8', { fatal: true }).decode(xmp);
    // XML 1.1 would take more characters for line ends, and change them.
    const parser = new DOMParser({ onError: onErrorStopParsing, normalizeLineEndings: (source) => source });
    return parser.parseFromString(text.replace(/\0+$/, '').trim() || EMPTY, 'text/xml');
  } catch {
    return undefined;
  }
}

/** `name` is its file's. */
function parse(xmp: Uint8Array | string, name: string): { document: Document; root: Element; own: Element[] } {
  const document = parseXml(xmp);
  const root = document?.getElementsByTagNameNS(RDF, 'RDF')[0];
  if (!document || !root) refuse(`The XMP of ${name} is damaged. Write it again from your photo program.`);
  // Descriptions further down are of other things, such as the files that this one was made from.
  const own = [...root.getElementsByTagNameNS(RDF, 'Description')].filter(({ parentNode }) => parentNode === root);
  return { document, root, own };
}

/** A rating is an attribute or an element. */
function ratingNodes(descriptions: readonly Element[], namespace: string): Node[] {
  return descriptions.flatMap((description) => [
    ...[description.getAttributeNodeNS(namespace, 'Rating') ?? []].flat(),
    ...[...description.getElementsByTagNameNS(namespace, 'Rating')].filter(
      ({ parentNode }) => parentNode === description,
    ),
  ]);
}

export function ratingInXmp(xmp: Uint8Array | string, name: string): StarRating | undefined {
  const { own } = parse(xmp, name);
  const [stars, written] = [XMP, RUNG].map((space) => parseFloat(ratingNodes(own, space)[0]?.textContent ?? ''));
  return starRating(stars, stars === written);
}

/** With these stars, marked as Rung's. All else that `xmp` holds stays. */
export function withRating(xmp: Uint8Array | undefined, stars: number, name: string): Uint8Array<ArrayBuffer> {
  const { document, root, own } = parse(xmp ?? '', name);
  const rdf = root.prefix ?? 'rdf';
  const added = document.createElementNS(RDF, `${rdf}:Description`);
  added.setAttributeNS(RDF, `${rdf}:about`, own[0]?.getAttributeNS(RDF, 'about') ?? '');
  for (const [prefix, namespace] of Object.entries({ xmp: XMP, rung: RUNG })) {
    const nodes = ratingNodes(own, namespace);
    for (const node of nodes) node.textContent = String(stars);
    if (nodes.length === 0) added.setAttributeNS(namespace, `${prefix}:Rating`, String(stars));
  }
  if (added.attributes.length > 1) root.appendChild(added);
  return new TextEncoder().encode(`${new XMLSerializer().serializeToString(document)}\n`);
}

/**
 * From the paths of some pictures and sidecars, the function that finds a picture's sidecar: `a.jpg.xmp`, or else
 * `a.xmp`, which a raw file and its JPEG share. A sidecar that came with no folder goes to the one picture of its name.
 */
export function sidecarFinder(paths: readonly string[]): (picture: string) => string | undefined {
  const keyOf = (path: string): string => path.normalize().toLowerCase();
  const stemOf = (path: string): string => keyOf(path).replace(/\.\w+$/, '');
  const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const isSidecar = (path: string): boolean => /\.xmp$/i.test(path);
  const sidecars = groupBy(paths.filter(isSidecar), stemOf);
  const others = sidecars.size > 0 ? paths.filter((path) => !isSidecar(path)) : [];
  const namesakes = groupBy(others, (path) => stemOf(nameOf(path)));
  return (picture) => {
    const name = nameOf(picture);
    const places = namesakes.get(stemOf(name))?.length === 1 ? [picture, name] : [picture];
    const found = places.flatMap((path) => [keyOf(path), stemOf(path)]).flatMap((key) => sidecars.get(key) ?? []);
    return found.find((path) => path.startsWith(picture)) ?? found[0];
  };
}
