/** COCO's JSON: lists of images, categories and annotations. */
import { groupBy } from '../../math/lists';
import type { Box } from '../../math/types';
import { quote } from '../../text/typed';
import { splitNamed } from '../paths/splits';
import { isObject, objectsIn, type Fields } from '../tables/json';
import { boxAround, boxAroundTurned, boxOf, numberOf, ORDER_KEY, statedSize, textOf, textsIn } from './annotation';
import type { Annotation, BoxFile, Shape } from './annotation';

function boxIn({ bbox, segmentation, attributes }: Fields): Box {
  if (!Array.isArray(bbox) || bbox.length === 0) return boxAround([segmentation].flat(2));
  return boxAroundTurned(boxOf(bbox), isObject(attributes) ? numberOf(attributes.rotation) : 0);
}

export function readCoco(json: unknown, file: string): BoxFile | undefined {
  if (!isObject(json) || !Array.isArray(json.images) || !Array.isArray(json.annotations)) return undefined;
  const objects = objectsIn(json.annotations);
  // The same layout also holds captions, and the classes of whole pictures.
  const isDrawn = ({ bbox, segmentation }: Fields): boolean =>
    [bbox, segmentation].some((list) => Array.isArray(list) && list.length > 0);
  if (objects.length > 0 && !objects.some(isDrawn)) return undefined;
  const classes = new Map(objectsIn(json.categories).map(({ id, name }) => [textOf(id), textOf(name)]));
  const byImage = groupBy(objects, ({ image_id }) => textOf(image_id));
  const shapeOf = (object: Fields, i: number): Shape => {
    const category = textOf(object.category_id);
    return {
      label: classes.get(category) ?? '',
      box: boxIn(object),
      where: `Annotation ${textOf(object.id) || i + 1} of ${file}`,
      fault: classes.has(category) ? undefined : `the category ${quote(category)}, which the file does not list`,
    };
  };
  const annotations = objectsIn(json.images).map((image): Annotation => ({
    names: [textOf(image.file_name)],
    unit: 'pixels',
    size: statedSize(image.width, image.height),
    shapes: (byImage.get(textOf(image.id)) ?? []).map(shapeOf),
    subject: textOf(image.subject) || undefined,
    split: splitNamed(textOf(image.split)),
  }));
  return { annotations, order: isObject(json.info) ? textsIn(json.info[ORDER_KEY]) : undefined };
}
