import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../math/limits';
import { withChoice } from '../choices';
import { readSamples } from '../read-samples';
import { boxes, levels, names, photo } from '../testing/boxes';
import { file, labelled, messages, zipped } from '../testing/files';
import type { ReadOptions } from '../types';

const PHOTO = await photo();
type Files = Record<string, string | Uint8Array>;

function read(files: Files, options?: ReadOptions) {
  return readSamples([file('set.zip', zipped(files))], options);
}

/** Beside the pictures a.jpg to d.jpg. */
function beside(files: Files, options?: ReadOptions) {
  return read({ 'a.jpg': PHOTO, 'b.jpg': PHOTO, 'c.jpg': PHOTO, 'd.jpg': PHOTO, ...files }, options);
}

const SIZE = { width: 200, height: 100 };
const CLASSES = ['overripe', 'ripe', 'unripe'];
/** What every format below says. c.jpg has no object, and nothing is said of d.jpg. */
const BOXES = ['a.jpg unripe 10 20 30 40', 'a.jpg ripe 50 50 25 50', 'b.jpg overripe 0 0 50 10'];
const DRAWN: Record<string, [label: string, x: number, y: number, width: number, height: number][]> = {
  a: [
    ['unripe', 20, 20, 60, 40],
    ['ripe', 100, 50, 50, 50],
  ],
  b: [['overripe', 0, 0, 100, 10]],
  c: [],
};
const PICTURES = Object.entries(DRAWN);
const ROWS = PICTURES.flatMap(([name, list]) => list.map(([label, x, y, w, h]) => ({ name, label, x, y, w, h })));

const perPicture = (path: (name: string) => string, text: (list: (typeof DRAWN)['a']) => string) =>
  Object.fromEntries(PICTURES.map(([name, list]) => [path(name), text(list)]));
const yolo = (line: (x: number, y: number, w: number, h: number) => number[]) =>
  perPicture(
    (name) => `labels/${name}.txt`,
    (list) =>
      list
        .map(([label, x, y, w, h]) => [CLASSES.indexOf(label), ...line(x / 200, y / 100, w / 200, h / 100)].join(' '))
        .join('\r\n'),
  );
const YOLO = yolo((x, y, w, h) => [x + w / 2, y + h / 2, w, h]);
const YAML = { 'data.yaml': `nc: 3 # classes\nnames: ['${CLASSES.join("', '")}']` };
const coco = (
  annotations: object[],
  images = PICTURES.map(([name]) => ({ id: name, file_name: `${name}.jpg`, ...SIZE })),
) => JSON.stringify({ categories: ['fruit', ...CLASSES].map((name, id) => ({ id, name })), images, annotations });
const cocoRows = (place: (row: (typeof ROWS)[0]) => object) =>
  coco(ROWS.map((row) => ({ image_id: row.name, category_id: CLASSES.indexOf(row.label) + 1, ...place(row) })));
const COCO = { '_annotations.coco.json': cocoRows(({ x, y, w, h }) => ({ bbox: [x, y, w, h] })) };
const VOC = perPicture(
  (name) => `Annotations/${name}.xml`,
  (list) =>
    `<annotation><filename>old.jpg</filename><size><width>200</width><height>100</height></size>${list.map(([label, x, y, w, h]) => `<object><part><name>stem</name></part><name>${label}</name><bndbox><xmin>${x}</xmin><xmax>${x + w}</xmax><ymin>${y}</ymin><ymax>${y + h}</ymax></bndbox></object>`).join('')}</annotation>`,
);
const cvat = (...images: [string, string][]) =>
  `<annotations>${images.map(([name, shapes]) => `<image name="${name}.jpg" width="200" height="100">${shapes}</image>`).join('')}</annotations>`;
const ORIGINAL = { original_width: 200, original_height: 100 };
const task = (name: string, values?: object[]) => ({
  data: { image: `/data/upload/1/0a1b2c3d-${name}.jpg` },
  annotations: values ? [{ result: values.map((value) => ({ ...ORIGINAL, value })) }] : [],
});
const rectangles = (list: (typeof DRAWN)['a']) =>
  list.map(([label, x, y, w, height]) => ({ x: x / 2, y, width: w / 2, height, rectanglelabels: [label] }));
const csv = (headings: string, cells: (row: (typeof ROWS)[0]) => unknown[]) => ({
  'boxes.csv': [headings, ...ROWS.map((row) => [`${row.name}.jpg`, ...cells(row)].join()), 'c.jpg'].join('\n'),
});

test.each<[string, Files]>([
  ['COCO', { ...COCO, 'README.roboflow.txt': 'Exported on Monday' }],
  ['COCO polygons', { 'x.json': cocoRows(({ x, y, w, h }) => ({ segmentation: [[x, y, x + w, y, x, y + h]] })) }],
  ['YOLO with a list of names', { ...YOLO, ...YAML }],
  ['YOLO with a map of names', { ...YOLO, 'fruit.yml': 'names:\n  2: unripe\n  0: overripe\n  1: ripe' }],
  ['YOLO with classes.txt', { ...YOLO, 'classes.txt': CLASSES.join('\r\n'), 'notes.json': '{}' }],
  ['YOLO with obj.names', { ...YOLO, 'obj.names': CLASSES.join('\n'), 'obj.data': 'classes = 3' }],
  ['YOLO polygons', { ...YAML, ...yolo((x, y, w, h) => [x, y, x + w, y, x, y + h]) }],
  [
    'YOLO oriented boxes',
    { ...YAML, ...yolo((x, y, w, h) => [x + w / 2, y, x + w, y + h / 2, x + w / 2, y + h, x, y + h / 2]) },
  ],
  [
    'YOLO key points',
    {
      'data.yaml': `${YAML['data.yaml']}\nkpt_shape: [1, 2]`,
      ...yolo((x, y, w, h) => [x + w / 2, y + h / 2, w, h, 1, 1]),
    },
  ],
  ['Pascal VOC', { ...VOC, 'labelmap.txt': 'ripe:0,0,0::' }],
  [
    'CVAT',
    {
      'annotations.xml': cvat(
        [
          'a',
          '<box label="unripe" xtl="30" ytl="10" xbr="70" ybr="70" rotation="90"/><polygon label="ripe" points="100,50;150,50;100,100"/>',
        ],
        ['b', '<ellipse label="overripe" cx="50" cy="5" rx="50" ry="5"/>'],
        ['c', ''],
      ),
    },
  ],
  [
    'Label Studio',
    { 'project.json': JSON.stringify([...PICTURES.map(([name, list]) => task(name, rectangles(list))), task('d')]) },
  ],
  [
    "Label Studio's JSON-MIN",
    {
      'project.json': JSON.stringify(
        PICTURES.map(([name, list]) => ({ image: `${name}.jpg`, label: rectangles(list) })),
      ),
    },
  ],
  [
    "TensorFlow's CSV",
    csv('filename,width,height,class,xmin,ymin,xmax,ymax', ({ label, x, y, w, h }) => [
      200,
      100,
      label,
      x,
      y,
      x + w,
      y + h,
    ]),
  ],
  ['a table of corners and sides', csv('image,x,y,width,height,label', ({ label, x, y, w, h }) => [x, y, w, h, label])],
  [
    'a table of centres in fractions',
    csv('file,ripeness,x_center,y_center,w,h', ({ label, x, y, w, h }) => [
      label,
      (x + w / 2) / 200,
      (y + h / 2) / 100,
      w / 200,
      h / 100,
    ]),
  ],
  ['two formats at once', { ...COCO, ...VOC }],
])('%s gives a sample for each box, on an ordered scale', async (_, files) => {
  const result = await beside(files);
  expect(boxes(result)).toEqual(BOXES);
  expect(result.samples[0].image).toBe(result.samples[1].image);
  expect(levels(result)).toEqual(['unripe', 'ripe', 'overripe']);
  expect([names(result.background), names(result.unlabelled)]).toEqual([['c.jpg'], ['d.jpg']]);
  expect(result.problems).toEqual([]);
});

describe('labels', () => {
  test('the order of a list of classes is no evidence, so unknown words are asked about', async () => {
    const files = { ...YOLO, 'classes.txt': 'pine\nash\noak' };
    const asked = await beside(files);
    expect(asked.questions.map(({ kind }) => kind)).toEqual(['order']);
    expect(levels(await beside(files, withChoice({}, asked.questions[0].choices[1])))).toEqual(['pine', 'oak', 'ash']);
  });

  test('underripe lies between unripe and ripe', async () => {
    expect(levels(await beside({ ...YOLO, 'classes.txt': 'underripe\nripe\nunripe' }))).toEqual([
      'unripe',
      'underripe',
      'ripe',
    ]);
  });

  test('the order of classes that have only numbers is a guess', async () => {
    expect((await beside(YOLO)).orderIsGuess).toBe(true);
  });

  test('a box whose label does not fit is a problem, and its picture is no background', async () => {
    const result = await beside(COCO, { order: ['unripe', 'ripe'] });
    expect(result.problems).toMatchObject([{ file: 'set.zip/b.jpg', message: expect.stringContaining('"overripe"') }]);
    expect(names(result.unlabelled)).toEqual(['b.jpg', 'd.jpg']);
  });

  test('an ignored label is no problem', async () => {
    const result = await beside(COCO, { ignore: ['ripe'] });
    expect([result.samples.length, result.problems]).toEqual([2, []]);
  });

  test('a class that the list lacks is a problem', async () => {
    expect(messages(await beside({ ...YOLO, 'classes.txt': 'overripe\nripe' }))).toEqual([
      expect.stringMatching(/^Line 1 .* class 2/),
    ]);
  });

  test('a broken list of classes is a problem', async () => {
    expect(messages(await beside({ ...YOLO, 'data.yaml': 'names: [a' })).join()).toMatch(/data.yaml is not valid YAML/);
  });

  test('each zip has its own list of classes', async () => {
    const zip = (name: string, list: string) =>
      file(`${name}.zip`, zipped({ 'images/a.jpg': PHOTO, 'labels/a.txt': '0 .5 .5 1 1', 'classes.txt': list }));
    const result = await readSamples([zip('train', 'low\nhigh'), zip('val', 'high\nlow')]);
    expect(labelled(result)).toEqual(['train.zip/images/a.jpg=low', 'val.zip/images/a.jpg=high']);
  });
});

describe('splits and subjects', () => {
  const splits = ({ samples, background }) => [...samples, ...background].map(({ split }) => split);
  const line = (id: number) => `${id} 0.5 0.5 0.2 0.2`;

  test.each([(split: string, kind: string) => `${split}/${kind}`, (split: string, kind: string) => `${kind}/${split}`])(
    'folders give splits, and tell namesakes apart',
    async (folder) => {
      const entries = Object.entries({ train: line(0), valid: line(1), test: '' }).flatMap(([split, text]) => [
        [`${folder(split, 'images')}/a.jpg`, PHOTO],
        [`${folder(split, 'labels')}/a.txt`, text],
      ]);
      const result = await read({ ...YAML, ...Object.fromEntries(entries) });
      expect(splits(result)).toEqual(['train', 'validation', 'test']);
      expect(result.samples.map(({ level }) => level)).toEqual([1, 0]);
    },
  );

  test("VOC's lists give splits, and a table gives subjects", async () => {
    const lists = {
      'ImageSets/Main/train.txt': 'a\nc',
      'ImageSets/Main/val.txt': 'b',
      'ImageSets/Main/trainval.txt': 'a\nb\nc',
    };
    const result = await beside({ ...VOC, ...lists, 'trees.csv': 'file,subject\na.jpg,t1\nb.jpg,t2\nc.jpg,t1' });
    expect(splits(result)).toEqual(['train', 'train', 'validation', 'train']);
    expect([...result.samples, ...result.background].map(({ subject }) => subject)).toEqual(['t1', 't1', 't2', 't1']);
    expect(result.problems).toEqual([]);
  });

  test('a label file whose picture is missing does not go to a namesake', async () => {
    const files = { 'x/images/a.jpg': PHOTO, 'x/images/b.jpg': PHOTO, 'x/labels/b.txt': line(0) };
    const result = await read({
      ...YAML,
      ...files,
      'y/images/c.jpg': PHOTO,
      'y/labels/c.txt': line(1),
      'y/labels/a.txt': line(1),
    });
    expect(names(result.unlabelled)).toEqual(['x/images/a.jpg']);
    expect(result.problems).toMatchObject([{ file: 'set.zip/y/labels/a.txt' }]);
  });
});

describe('mending', () => {
  const one = (bbox: unknown[], size = SIZE) =>
    coco([{ image_id: 'a', category_id: 2, bbox }], [{ id: 'a', file_name: 'a.jpg', ...size }]);

  test('a box that is partly outside is clipped', async () => {
    const result = await beside({ 'x.json': one([-20, 50, 60, 90]) });
    expect([boxes(result), result.notes.length]).toEqual([['a.jpg ripe 0 50 20 50'], 1]);
  });

  test.each([
    [[10, 10, 0, 5], /no area/],
    [[200, 10, 5, 5], /outside/],
    [[10, 10, null, 5], /four numbers/],
  ])('the box %j is a problem', async (bbox, cause) => {
    const result = await beside({ 'x.json': one(bbox) });
    expect(result.problems).toMatchObject([{ file: 'set.zip/a.jpg', message: expect.stringMatching(cause) }]);
    expect([result.samples, result.background]).toEqual([[], []]);
  });

  test('a picture that was scaled keeps its boxes', async () => {
    expect(boxes(await beside({ 'x.json': one([40, 40, 40, 40], { width: 400, height: 200 }) }))).toEqual([
      'a.jpg ripe 10 20 10 20',
    ]);
  });

  test.each([5, 6, 7, 8])(
    'a box on the stored pixels of a photo in orientation %i covers the same pixels upright',
    async (orientation) => {
      const white = { create: { width: 60, height: 40, channels: 3, background: 'white' } } as const;
      const stored = await sharp({ create: { ...SIZE, channels: 3, background: 'black' } })
        .composite([{ input: white, left: 20, top: 10 }])
        .withMetadata({ orientation })
        .jpeg()
        .toBuffer();
      const [{ region }] = (await read({ 'a.jpg': stored, 'x.json': one([20, 10, 60, 40]) })).samples;
      const [left, top, width, height] = Object.values(region ?? {}).map((share, i) =>
        Math.round(share * (i % 2 ? 200 : 100)),
      );
      const pixels = await sharp(stored).autoOrient().extract({ left, top, width, height }).raw().toBuffer();
      expect([width, height, pixels.every((value) => value > 200)]).toEqual([40, 60, true]);
    },
  );

  test('a box on the upright pixels of a turned photo stays', async () => {
    const result = await read({
      'a.jpg': await photo(6),
      'x.json': one([10, 20, 30, 40], { width: 100, height: 200 }),
    });
    expect(boxes(result)).toEqual(['a.jpg ripe 10 10 30 20']);
  });

  test('a photo that was turned and does not say how is a problem', async () => {
    const result = await beside({ 'x.json': one([10, 20, 30, 40], { width: 100, height: 200 }) });
    expect([result.samples, messages(result)]).toEqual([[], [expect.stringMatching(/was turned/)]]);
  });

  test("Label Studio's rectangles turn about their first corner", async () => {
    const value = { x: 50, y: 10, width: 20, height: 20, rotation: 90, rectanglelabels: ['ripe'] };
    expect(boxes(await beside({ 'x.json': JSON.stringify([task('a', [value])]) }))).toEqual(['a.jpg ripe 40 10 10 40']);
  });

  test.each([
    ['a.txt', (count: number) => '1 0.5 0.5 0.1 0.1\n'.repeat(count)],
    [
      'a.xml',
      (count: number) => VOC['Annotations/b.xml'].replace(/<object>.*<\/object>/, (object) => object.repeat(count)),
    ],
  ])('%s is refused past the limit of boxes', async (name, text) => {
    expect((await beside({ ...YAML, [name]: text(LIMITS.boxes) })).samples).toHaveLength(LIMITS.boxes);
    const result = await beside({ ...YAML, [name]: text(LIMITS.boxes + 1) });
    expect([result.samples, messages(result)]).toEqual([[], [expect.stringMatching(/limit is 1,000/)]]);
  });
});

describe('whole pictures', () => {
  const FACES = 'a.jpg,1,1,2,30,40\nb.jpg,2,5,6,30,40\nc.jpg,3,7,8,30,40';

  test.each([
    ['one box for each picture', `file,label,x,y,width,height\n${FACES}`],
    ['ages, though a picture has two faces', `file,age,x,y,width,height\n${FACES}\nc.jpg,3,50,8,30,40`],
    [
      "each rater's own box",
      `file,label,x,y,width,height,rater\n${FACES.replace(/$/gm, ',Ann')}\nc.jpg,3,9,8,30,40,Bo`,
    ],
  ])('a table with %s labels whole pictures', async (_, table) => {
    expect(boxes(await beside({ 'x.csv': table }))).toEqual(['a.jpg 1', 'b.jpg 2', 'c.jpg 3']);
  });

  test('the setting `boxes` overrules that, both ways', async () => {
    const table = { 'x.csv': `file,age,x,y,width,height\n${FACES}` };
    expect(boxes(await beside(table, { table: { boxes: true } }))[0]).toBe('a.jpg 1 0.5 2 15 40');
    const tagged = { 'x.xml': cvat(['a', '<tag label="low"/><box label="leaf" xtl="1" ytl="1" xbr="9" ybr="9"/>']) };
    expect(boxes(await beside(tagged, { table: { boxes: false } }))).toEqual(['a.jpg low']);
  });

  test('with no boxes, an empty text file and a YAML file stay problems', async () => {
    const result = await read({ 'low/a.jpg': PHOTO, 'high/b.jpg': PHOTO, 'low/a.txt': '', ...YAML });
    expect(result.problems.map(({ file }) => file)).toEqual(['set.zip/low/a.txt', 'set.zip/data.yaml']);
  });

  test('with no labels wanted, every picture is unlabelled', async () => {
    expect((await beside(COCO, { labels: { from: 'none' } })).unlabelled).toHaveLength(4);
  });
});
