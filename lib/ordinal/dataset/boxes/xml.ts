/** Pascal VOC, with a file for each picture, and CVAT's XML for images, with one file for all. */
import type { Element } from '@xmldom/xmldom';
import { LIMITS } from '../../math/limits';
import type { Box } from '../../math/types';
import { fileNameOf, withoutEnding } from '../paths/path';
import { splitNamed } from '../paths/splits';
import { parseXml } from '../tables/cvat';
import { countOf } from '../tables/open-sheets';
import { checkExtent } from '../tables/sheet';
import { boxAround, boxAroundTurned, boxOf, fromCentre, numberOf, scaled, statedSize } from './annotation';
import type { Annotation, BoxFile } from './annotation';

const CVAT_SHAPES = ['box', 'polygon', 'ellipse', 'mask'];

function childrenOf(parent: Element | undefined, ...tags: string[]): Element[] {
  return [...(parent?.childNodes ?? [])].filter((node): node is Element => tags.includes(node.nodeName));
}

function textsAt(parent: Element | undefined, ...tags: string[]): string[] {
  return tags.map((tag) => childrenOf(parent, tag)[0]?.textContent?.trim() ?? '');
}

function attributesOf(element: Element, ...names: string[]): string[] {
  return names.map((name) => element.getAttribute(name) ?? '');
}

function readVoc(text: string, file: string): Annotation {
  // The file's own name goes first, since `filename` is left behind when pictures are renamed.
  const own = withoutEnding(fileNameOf(file));
  if (countOf(text, '<object>') > LIMITS.boxes) return { names: [own], unit: 'pixels', shapes: [], crowded: true };
  const root = parseXml(text, file);
  const [width, height] = textsAt(childrenOf(root, 'size')[0], 'width', 'height');
  const shapes = childrenOf(root, 'object').map((object, i) => ({
    label: textsAt(object, 'name')[0],
    box: boxAround(textsAt(childrenOf(object, 'bndbox')[0], 'xmin', 'ymin', 'xmax', 'ymax')),
    where: `Object ${i + 1} of ${file}`,
  }));
  return { names: [own, ...textsAt(root, 'filename')], unit: 'pixels', size: statedSize(width, height), shapes };
}

function cvatBox(shape: Element): Box {
  if (shape.tagName === 'box') return boxAround(attributesOf(shape, 'xtl', 'ytl', 'xbr', 'ybr'));
  if (shape.tagName === 'mask') return boxOf(attributesOf(shape, 'left', 'top', 'width', 'height'));
  if (shape.tagName === 'polygon') return boxAround(attributesOf(shape, 'points')[0].split(/[,;]/));
  const ellipse = boxOf(attributesOf(shape, 'cx', 'cy', 'rx', 'ry'));
  return fromCentre({ ...scaled(ellipse, 2, 2), x: ellipse.x, y: ellipse.y });
}

function readCvat(text: string, file: string): Annotation[] {
  return childrenOf(parseXml(text, file), 'image').map((image) => {
    const [name, width, height, subset] = attributesOf(image, 'name', 'width', 'height', 'subset');
    const shapes = childrenOf(image, ...CVAT_SHAPES).map((shape, i) => ({
      label: attributesOf(shape, 'label')[0],
      box: boxAroundTurned(cvatBox(shape), numberOf(shape.getAttribute('rotation'))),
      where: `Shape ${i + 1} of its image in ${file}`,
    }));
    return { names: [name], unit: 'pixels', size: statedSize(width, height), shapes, split: splitNamed(subset) };
  });
}

export function readXml(text: string, file: string): BoxFile | undefined {
  if (/<annotation[\s>]/.test(text)) return { annotations: [readVoc(text, file)] };
  if (!text.includes('<image ') || !CVAT_SHAPES.some((tag) => text.includes(`<${tag} `))) return undefined;
  checkExtent(countOf(text, '<'), 0, file);
  return { annotations: readCvat(text, file) };
}
