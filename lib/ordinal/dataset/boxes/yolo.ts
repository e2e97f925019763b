/** YOLO: a text file for each picture, with a line for each object, and a list of the classes. */
import { refuse } from '../../math/errors';
import { LIMITS } from '../../math/limits';
import { fileNameOf, withoutEnding } from '../paths/path';
import { isObject } from '../tables/json';
import { boxAround, boxOf, fromCentre, ORDER_KEY, textOf, textsIn, type BoxFile, type Shape } from './annotation';

export const CLASS_LIST = /(\.(ya?ml|names|labels)|(^|\/)classes\.txt)$/i;
const LONGEST_LIST = 1_000_000;

export interface ClassList {
  file: string;
  /** By the class's number. */
  names: Map<number, string>;
  order?: string[];
  /** Key points follow each box, so a long line is no polygon. */
  hasKeyPoints?: boolean;
}

/** Nothing for a YAML file that is about something else. */
export async function readClassList(text: string, file: string): Promise<ClassList | undefined> {
  if (text.length > LONGEST_LIST) refuse(`${file} is too long for a list of classes. Keep only their names in it.`);
  if (!/\.ya?ml$/i.test(file))
    return {
      file,
      names: new Map(
        text
          .trim()
          .split(/\r\n|\r|\n/)
          .entries(),
      ),
    };
  const yaml = (await import('./yaml')).parseYaml(text, file);
  if (!isObject(yaml) || typeof yaml.names !== 'object' || !yaml.names) return undefined;
  const names = new Map(Object.entries(yaml.names).map(([id, name]) => [Number(id), textOf(name)]));
  return { file, names, order: textsIn(yaml[ORDER_KEY]), hasKeyPoints: 'kpt_shape' in yaml };
}

/** Whether some line is a class's number and four or more fractions. */
export function looksLikeYolo(text: string): boolean {
  return /^[ \t]*\d+(\.0*)?([ \t]+-?([01](\.\d*)?|\.\d+|\d(\.\d*)?e-\d+)(e\+0+)?){4}(\s|$)/im.test(text.slice(0, 2000));
}

function shapeOf(line: string, where: string, classes?: ClassList): Shape {
  const [id, ...numbers] = line.trim().split(/\s+/);
  // A fifth number after a box is a detector's confidence.
  const isPolygon = numbers.length > 5 && !classes?.hasKeyPoints;
  const box = isPolygon
    ? boxAround(numbers.slice(0, numbers.length - (numbers.length % 2)))
    : fromCentre(boxOf(numbers));
  const label = classes ? classes.names.get(Number(id)) : id;
  if (label !== undefined) return { label, box, where };
  return { label: '', box, where, fault: `the class ${id}, which ${classes?.file} does not list` };
}

export function readYolo(text: string, file: string, classes?: ClassList): BoxFile {
  const shapes: Shape[] = [];
  for (const [i, line] of text.split(/\r\n|\r|\n/).entries()) {
    if (line.trim() !== '') shapes.push(shapeOf(line, `Line ${i + 1} of ${file}`, classes));
    if (shapes.length > LIMITS.boxes) break;
  }
  const names = [withoutEnding(fileNameOf(file))];
  return { annotations: [{ names, unit: 'fractions', shapes }], order: classes?.order };
}
