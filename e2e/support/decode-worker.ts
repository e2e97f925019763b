/** Decodes in a worker, as the library does, and answers with the size and the colour in the middle of each quarter. */
import { withPicture } from '../../lib/ordinal/images/decode';

function look({ bitmap }) {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(4, 1).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  for (let i = 0; i < 4; i++) {
    const [x, y] = [Math.floor(width * (i % 2 ? 0.75 : 0.25)), Math.floor(height * (i < 2 ? 0.25 : 0.75))];
    context.drawImage(bitmap, x, y, 1, 1, i, 0, 1, 1);
  }
  return { width, height, rgba: [...context.getImageData(0, 0, 4, 1).data] };
}

addEventListener('message', async ({ data }) => {
  postMessage(
    await withPicture(data.blob, data.name, look).catch(({ name, code, message }) => ({ name, code, message })),
  );
});
