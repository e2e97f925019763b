/** A star rating in XMP, as a sidecar or inside a picture holds it. */
import { DOMParser, onErrorStopParsing, XMLSerializer, type Document } from '@xmldom/xmldom';
import { RungError } from '../../ordinal/math/errors';

const XMP = 'http://ns.adobe.com/xap/1.0/';
const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const EMPTY = `<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="${RDF}"/></x:xmpmeta>
<?xpacket end="w"?>`;

function parse(bytes: Uint8Array): Document | undefined {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\0+$/, '').trim();
    // XML 1.1 would take more characters for line ends, and change them.
    const parser = new DOMParser({ onError: onErrorStopParsing, normalizeLineEndings: (source) => source });
    return parser.parseFromString(text || EMPTY, 'text/xml');
  } catch {
    return undefined;
  }
}

/** All else that `xmp` holds stays. `name` is its file's. */
export function withRating(xmp: Uint8Array | undefined, stars: number, name: string): Uint8Array<ArrayBuffer> {
  const document = parse(xmp ?? new Uint8Array());
  const root = document?.getElementsByTagNameNS(RDF, 'RDF')[0];
  if (!document || !root) throw new RungError('bad-input', `The XMP of ${name} is damaged, so it got no rating.`);
  // Descriptions further down are of other things, such as the files that this one was made from.
  const own = [...root.getElementsByTagNameNS(RDF, 'Description')].filter(({ parentNode }) => parentNode === root);
  const ratings = own.flatMap((description) => [
    ...[description.getAttributeNodeNS(XMP, 'Rating') ?? []].flat(),
    ...[...description.getElementsByTagNameNS(XMP, 'Rating')].filter(({ parentNode }) => parentNode === description),
  ]);
  for (const rating of ratings) rating.textContent = String(stars);
  if (ratings.length === 0) {
    const description = document.createElementNS(RDF, `${root.prefix ?? 'rdf'}:Description`);
    description.setAttributeNS(RDF, `${root.prefix ?? 'rdf'}:about`, own[0]?.getAttributeNS(RDF, 'about') ?? '');
    description.setAttributeNS(XMP, 'xmp:Rating', String(stars));
    root.appendChild(description);
  }
  return new TextEncoder().encode(`${new XMLSerializer().serializeToString(document)}\n`);
}
