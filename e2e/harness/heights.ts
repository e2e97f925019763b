import { range } from '../../lib/ordinal/math/numbers';
import { around, seeded } from '../../lib/ordinal/math/random';
import { drawBlots, toBlob } from './blots';

export * from './library';

/**
 * A disc among blots, which lies lower the higher the level. Features are means over the picture, and say little of
 * where a thing is until fine-tuning teaches them to.
 */
export function heights(count: number, from = 0) {
  return Promise.all(
    range(count).map(async (i) => {
      const [level, random] = [i % 3, seeded(from + i)];
      const canvas = drawBlots(Math.floor(3 * random()), from + i);
      const pen = canvas.getContext('2d');
      pen.fillStyle = 'white';
      pen.beginPath();
      pen.arc(32 + around(random, 18), 24 + 8 * level, 7 + around(random, 2), 0, 7);
      pen.fill();
      return { name: `${i}.png`, level, image: await toBlob(canvas) };
    }),
  );
}
