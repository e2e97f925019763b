export type Point = readonly [number, number];

/** Where the eyes, the nose, the mouth and the ears that BlazeFace finds fall on FairFace's crops, as fractions. */
export const FACE_TEMPLATE: readonly Point[] = [
  [0.318, 0.318],
  [0.675, 0.312],
  [0.493, 0.522],
  [0.501, 0.704],
  [0.136, 0.401],
  [0.88, 0.386],
];
