/** A project's boxes for other tools. */
import { exportBoxes, type BoxFormat } from '../ordinal';
import { boxedPicturesOf, teachesFinder } from './project/boxes';
import { scaleOf } from './project/levels';
import type { Contents } from './project/records';
import { readFile } from './store/files';

/** Those formats take every picture to be complete, so the others are `left` out. */
export async function boxFiles(contents: Contents, format: BoxFormat): Promise<{ zip: Blob; left: number }> {
  const all = boxedPicturesOf(contents);
  const pictures = [];
  for (const picture of all.filter(teachesFinder)) pictures.push({ ...picture, image: await readFile(picture.hash) });
  const samples = pictures.flatMap(({ name, image, boxes }) =>
    boxes.map(({ region, label, subject, split }) => ({
      name,
      image,
      region,
      subject,
      split,
      level: label?.level ?? 0,
      value: label?.value,
    })),
  );
  const background = pictures.flatMap(({ name, image, subject, split, boxes }) =>
    boxes.length > 0 ? [] : { name, image, subject, split },
  );
  const zip = await exportBoxes({ samples, background, scale: scaleOf(contents.project) }, format);
  return { zip, left: all.length - pictures.length };
}
