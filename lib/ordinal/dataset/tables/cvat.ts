/** CVAT's XML for images: a row for each picture, with its tags and their attributes. */
import { DOMParser, onErrorStopParsing, type Element } from '@xmldom/xmldom';
import { messageOf, refuse } from '../../math/errors';
import { distinct } from '../../math/lists';
import { checkExtent, MOST_COLUMNS, type Sheet } from './sheet';

function fieldsOf(image: Element): Map<string, string> {
  const tags = [...image.getElementsByTagName('tag')];
  const labels = distinct(tags.map((tag) => tag.getAttribute('label') ?? ''));
  const attributes = tags.flatMap((tag) => [...tag.getElementsByTagName('attribute')]);
  const subset = image.getAttribute('subset') ?? '';
  return new Map([
    ['file', image.getAttribute('name') ?? ''],
    ['tag', labels[0] ?? ''],
    ...labels.slice(1).map((label, i) => [`tag ${i + 2}`, label] as const),
    ...attributes.map((each) => [each.getAttribute('name') ?? '', each.textContent ?? ''] as const),
    ...(/^(default)?$/i.test(subset) ? [] : [['subset', subset] as const]),
  ]);
}

export function parseXml(text: string, file: string): Element | undefined {
  try {
    const parser = new DOMParser({ onError: onErrorStopParsing });
    return parser.parseFromString(text.trim(), 'text/xml').documentElement ?? undefined;
  } catch (error) {
    refuse(`${file} is not valid XML (${messageOf(error).split('\n')[0]}). Export it again.`);
  }
}

export function parseCvat(text: string, file: string): Pick<Sheet, 'rows' | 'faults' | 'headerRow'> {
  const root = parseXml(text, file);
  if (root?.tagName !== 'annotations' || root.getElementsByTagName('tag').length === 0) {
    const way = 'Tag each whole picture in CVAT and export "CVAT for images", or save the labels as CSV';
    refuse(`${file} is XML, but holds no tags from CVAT. ${way}.`);
  }
  const records = [...root.getElementsByTagName('image')].map(fieldsOf);
  const headings = distinct(records.flatMap((fields) => [...fields.keys()])).slice(0, MOST_COLUMNS);
  checkExtent(records.length, records.length * headings.length, file);
  const rows = records.map((fields) => headings.map((heading) => fields.get(heading) ?? ''));
  return { rows: [headings, ...rows], headerRow: 1, faults: [] };
}
