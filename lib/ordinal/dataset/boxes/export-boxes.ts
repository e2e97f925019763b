/** Writes boxes and their pictures as a COCO or a YOLO set. Reading it gives them back. */
import { zipOf, type LargeEntry } from '../../files/zip/write-large';
import { uprightSize } from '../../images/decoders/upright';
import { readPictureHeader } from '../../images/headers/header';
import { readMetadata } from '../../images/metadata';
import { refuse } from '../../math/errors';
import { groupBy } from '../../math/lists';
import type { Box } from '../../math/types';
import { fileNameOf, PICTURE_ENDING } from '../paths/path';
import type { BoxFormat, BoxSet } from '../types';
import { ORDER_KEY, scaled } from './annotation';

type Picture = Omit<NonNullable<BoxSet['background']>[number], 'name'> & {
  /** Its folder and its name, without an ending: `val/tray 3`. No two pictures have the same name. */
  stem: string;
  ending: string;
  boxes: { level: number; region: Box }[];
};

/** `rest` holds the pictures that have no split. */
const FOLDERS = { train: 'train', validation: 'val', test: 'test', none: 'rest' } as const;

function textFile(name: string, text: string): LargeEntry {
  return { name, file: new Blob([text]) };
}

function pathOf({ stem, ending }: Picture): string {
  return `images/${stem}${ending}`;
}

async function picturesOf({ samples, scale, background = [] }: BoxSet): Promise<Picture[]> {
  const boxed = samples.map(({ region, level, ...sample }) => {
    if (!region) refuse(`${sample.name} has no region, and only boxes can be exported. Leave it out.`);
    if (!scale.levels[level])
      refuse(`${sample.name} has the level ${level}, which the scale lacks. Give its own scale.`);
    return { ...sample, boxes: [{ level, region }] };
  });
  const all = [...boxed, ...background.map((picture) => ({ ...picture, boxes: [] }))];
  // A label file of such a name would be read as a list.
  const taken = new Set(['classes', 'val', 'test']);
  const repeats = new Map<string, number>();
  const pictures: Picture[] = [];
  for (const group of groupBy(all, ({ name }) => name).values()) {
    const [{ name, image, subject, split }] = group;
    const ending = PICTURE_ENDING.exec(name)?.[0] ?? `.${(await readPictureHeader(image, name)).format}`;
    const base = fileNameOf(name).replace(PICTURE_ENDING, '').trim() || 'picture';
    let own = base;
    while (taken.has(own.toLowerCase())) own = `${base}-${repeats.set(base, (repeats.get(base) ?? 1) + 1).get(base)}`;
    taken.add(own.toLowerCase());
    const boxes = group.flatMap((each) => each.boxes);
    pictures.push({ image, subject, split, stem: `${FOLDERS[split ?? 'none']}/${own}`, ending, boxes });
  }
  return pictures;
}

async function cocoFiles(pictures: readonly Picture[], labels: readonly string[]): Promise<LargeEntry[]> {
  const images: object[] = [];
  const annotations: object[] = [];
  for (const picture of pictures) {
    const { image, subject, split, boxes } = picture;
    const header = await readPictureHeader(image, pathOf(picture));
    const size = uprightSize(header, (await readMetadata(image)).orientation);
    const id = images.length + 1;
    images.push({ id, file_name: pathOf(picture), width: size.width, height: size.height, subject, split });
    for (const { level, region } of boxes) {
      const { x, y, width, height } = scaled(region, size.width, size.height);
      const place = { bbox: [x, y, width, height], area: width * height, iscrowd: 0 };
      annotations.push({ id: annotations.length + 1, image_id: id, category_id: level + 1, ...place });
    }
  }
  const categories = labels.map((name, level) => ({ id: level + 1, name }));
  const coco = { info: { [ORDER_KEY]: labels }, categories, images, annotations };
  return [textFile('annotations.json', JSON.stringify(coco))];
}

function yoloFiles(pictures: readonly Picture[], labels: readonly string[]): LargeEntry[] {
  const bySplit = groupBy(pictures, ({ split }): string => FOLDERS[split ?? 'none']);
  const foldersOf = (...names: string[]): string[] =>
    names.flatMap((name) => (bySplit.has(name) ? `images/${name}` : []));
  const train = foldersOf('train', 'rest');
  // Trainers need a validation set, so the training pictures stand in where there is none.
  const val = bySplit.has('val') ? foldersOf('val') : train;
  const test = bySplit.has('test') && { test: foldersOf('test') };
  const data = { train, val, ...test, nc: labels.length, names: labels, [ORDER_KEY]: labels };
  const lineOf = ({ level, region: { x, y, width, height } }: Picture['boxes'][number]): string =>
    `${level} ${x + width / 2} ${y + height / 2} ${width} ${height}\n`;
  // A folder of test pictures with no other beside it is no split to the reader, but a list is.
  const lists = [...bySplit].filter(([name]) => bySplit.size === 1 && name !== 'rest' && name !== 'train');
  return [
    // JSON is valid YAML.
    textFile(
      'data.yaml',
      Object.entries(data)
        .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
        .join(''),
    ),
    ...lists.map(([name, all]) => textFile(`${name}.txt`, all.map((picture) => `./${pathOf(picture)}\n`).join(''))),
    ...pictures.map(({ stem, boxes }) => textFile(`labels/${stem}.txt`, boxes.map(lineOf).join(''))),
  ];
}

export async function exportBoxes(set: BoxSet, format: BoxFormat, signal?: AbortSignal): Promise<Blob> {
  if (format !== 'coco' && format !== 'yolo')
    refuse(`Boxes cannot be exported as "${String(format)}". Choose coco or yolo.`);
  const pictures = await picturesOf(set);
  const labels = set.scale.levels.map(({ label }) => label);
  const files = format === 'coco' ? await cocoFiles(pictures, labels) : yoloFiles(pictures, labels);
  return zipOf([...files, ...pictures.map((picture) => ({ name: pathOf(picture), file: picture.image }))], signal);
}
