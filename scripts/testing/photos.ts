import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

/** Parts of a sample photo in the face-api package, as [x, y, width, height] in its pixels. */
const PARTS = {
  threeFaces: [500, 60, 1280, 960],
  /** The face is left of the middle, so that mirroring shows. */
  oneFace: [1020, 170, 400, 400],
};

/** A JPEG of the given width, cut from the photo by the browser. */
export async function photo(page: Page, part: keyof typeof PARTS, width = 640) {
  const source = readFileSync('node_modules/@vladmandic/face-api/demo/sample3.jpg').toString('base64');
  const jpeg = await page.evaluate(
    async ({ source, box: [x, y, w, h], width }) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(source), (c) => c.charCodeAt(0))]));
      const canvas = Object.assign(document.createElement('canvas'), { width, height: (width * h) / w });
      canvas.getContext('2d')?.drawImage(image, x, y, w, h, 0, 0, canvas.width, canvas.height);
      return canvas.toDataURL('image/jpeg', 0.9).split(',')[1];
    },
    { source, box: PARTS[part], width },
  );
  return { name: `${part}.jpg`, mimeType: 'image/jpeg', buffer: Buffer.from(jpeg, 'base64') };
}
