import { expect, test } from 'vitest';
import { mostlyFaces, picturesToCheck } from './suggestions';

test('faces are looked for in up to eight pictures from all over the project', () => {
  const pictures = (length: number) => Array.from({ length }, (_, id) => ({ id, hash: String(id), name: '' }));
  expect([3, 4, 16].map((count) => picturesToCheck(pictures(count)).join())).toEqual([
    '',
    '0,1,2,3',
    '0,2,4,6,8,10,12,14',
  ]);
});

test('three quarters of them must show a face', async () => {
  const face = new Blob(['face']);
  const other = new Blob([]);
  const count = async ([picture]: Blob[]) => Number(picture === face);
  expect(await mostlyFaces([face, other, face, face], count)).toBe(true);
  expect(await mostlyFaces([face, other, face, undefined], count)).toBe(false);
});
