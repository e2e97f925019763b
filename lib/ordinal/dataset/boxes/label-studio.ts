/** Label Studio's JSON and JSON-MIN: rectangles and polygons, in percent of the picture. */
import type { Box, Size } from '../../math/types';
import { isObject, objectsIn, type Fields } from '../tables/json';
import { boxAround, boxAroundTurned, boxOf, numberOf, scaled, statedSize, textOf, textsIn } from './annotation';
import type { Annotation, BoxFile } from './annotation';

function labelsOf(region: Fields): string[] | undefined {
  const isDrawn = region.points !== undefined || region.width !== undefined;
  return isDrawn ? textsIn(region.rectanglelabels ?? region.polygonlabels ?? region.labels) : undefined;
}

/** A rectangle is turned about its first corner, and in pixels, where its angles are right. */
function boxIn({ points, x, y, width, height, rotation }: Fields, size: Size = { width: 1, height: 1 }): Box {
  const percent = points === undefined ? boxOf([x, y, width, height]) : boxAround([points].flat(2));
  const pixels = scaled(percent, size.width / 100, size.height / 100);
  return scaled(boxAroundTurned(pixels, numberOf(rotation), [pixels.x, pixels.y]), 1 / size.width, 1 / size.height);
}

/** Those of the annotation that is marked as ground truth, or else of the last. A task that nobody did has none. */
function regionsOf(task: Fields): Fields[] | undefined {
  if (!isObject(task.data)) return Object.values(task).flatMap(objectsIn);
  const done = objectsIn(task.annotations ?? task.completions).filter(({ was_cancelled }) => !was_cancelled);
  const taken = done.find(({ ground_truth }) => ground_truth) ?? done.at(-1);
  return taken && objectsIn(taken.result).map((result) => ({ ...result, ...(result.value as Fields) }));
}

export function readLabelStudio(json: unknown, file: string): BoxFile | undefined {
  const annotations = objectsIn([json].flat()).flatMap((task, i): Annotation[] => {
    const regions = regionsOf(task)?.filter(labelsOf);
    if (!regions) return [];
    const data = isObject(task.data) ? task.data : task;
    const size = statedSize(regions[0]?.original_width, regions[0]?.original_height);
    const shapes = regions.map((region, k) => ({
      label: labelsOf(region)?.[0] ?? '',
      box: boxIn(region, size),
      where: `Region ${k + 1} of task ${textOf(task.id) || i + 1} in ${file}`,
    }));
    const names = [data.image, ...Object.values(data)].filter((value) => typeof value === 'string');
    return [{ names, unit: 'fractions', size, shapes }];
  });
  return annotations.some(({ shapes }) => shapes.length > 0) ? { annotations } : undefined;
}
