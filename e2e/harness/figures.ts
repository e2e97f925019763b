import { range } from '../../lib/ordinal/math/numbers';
import { around, seeded } from '../../lib/ordinal/math/random';
import { drawBlots, toBlob } from './blots';

export * from './library';

/** A heap of coloured shapes, from a hand that shakes by a pixel, as a JPEG. */
function frame(scene: number, index: number) {
  const [random, shake] = [seeded(scene), seeded(scene, index)];
  const canvas = new OffscreenCanvas(96, 96);
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  pen.translate(around(shake, 1.5), around(shake, 1.5));
  for (let shape = 0; shape < 25; shape++) {
    pen.fillStyle = `hsl(${360 * random()} 60% ${15 + 70 * random()}%)`;
    pen.beginPath();
    pen.ellipse(
      96 * random(),
      96 * random(),
      shape ? 5 + 25 * random() : 200,
      shape ? 5 + 25 * random() : 200,
      3 * random(),
      0,
      7,
    );
    pen.fill();
  }
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.8 + 0.1 * shake() });
}

/** Each scene has a label that has nothing to do with it. */
export function bursts(scenes: number, frames: number) {
  return Promise.all(
    range(scenes * frames).map(async (i) => {
      const scene = Math.floor(i / frames);
      return { name: `${i}.jpg`, level: scene % 3, image: await frame(scene, i) };
    }),
  );
}

export const bands = { unit: 'days', levels: [0, 30, 60].map((min) => ({ label: `${min}+`, min, max: min + 30 })) };

/** The picture shows the band, and nothing of the number within it. */
export function banded(count: number, from = 0) {
  const random = seeded(from);
  return Promise.all(
    range(count).map(async (i) => {
      const [level, value] = [i % 3, 30 * ((i % 3) + random())];
      return { name: `${i}.png`, level, value, image: await toBlob(drawBlots(level, from + i)) };
    }),
  );
}
