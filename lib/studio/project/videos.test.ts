import { expect, test } from 'vitest';
import { frameTimes, isLivePhotoPart } from './videos';

test('a video gives two frames a second, at least one and at most 20', () => {
  expect(frameTimes(0.2)).toEqual([0.1]);
  expect(frameTimes(2)).toEqual([0.25, 0.75, 1.25, 1.75]);
  expect(frameTimes(3600)).toHaveLength(20);
  expect(frameTimes(3600).at(-1)).toBe(3510);
});

test('only a MOV beside a picture of its name is part of a Live Photo', () => {
  const paths = ['a/IMG_1.HEIC', 'a/IMG_1.MOV', 'b/IMG_1.MOV', 'a/IMG_1.mp4'];
  expect(paths.filter(isLivePhotoPart(paths))).toEqual(['a/IMG_1.MOV']);
});
