import type { Page } from '@playwright/test';

/** Trains a quick model of grey shades through the SDK, which the page then holds as `shades`. Gives its file. */
export async function trainShades(page: Page, labels: string[], sdk = '/sdk/rung.js') {
  const file = await page.evaluate(
    async ({ labels, sdk }) => {
      const { train } = await import(sdk);
      const samples = [];
      for (let index = 0; index < 4 * labels.length; index++) {
        const level = index % labels.length;
        const canvas = new OffscreenCanvas(64, 64);
        const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
        pen.fillStyle = `hsl(0 0% ${10 + (75 * level) / (labels.length - 1) + index / 4}%)`;
        pen.fillRect(0, 0, 64, 64);
        samples.push({ name: `secret-${index}.png`, image: await canvas.convertToBlob(), level });
      }
      const scale = { levels: labels.map((label) => ({ label })) };
      const model = await train({ samples, scale, effort: 'quick', inputSize: 64 });
      Object.assign(globalThis, { shades: model });
      const reader = new FileReader();
      reader.readAsDataURL(await model.save());
      return new Promise<string>((resolve) => (reader.onload = () => resolve(String(reader.result).split(',')[1])));
    },
    { labels, sdk },
  );
  return { name: 'shades.rung', mimeType: 'application/zip', buffer: Buffer.from(file, 'base64') };
}

/** A picture of one shade, from 0 for black to 100 for white. */
export async function shade(page: Page, lightness: number) {
  const png = await page.evaluate((lightness) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    pen.fillStyle = `hsl(0 0% ${lightness}%)`;
    pen.fillRect(0, 0, 64, 64);
    return canvas.toDataURL().split(',')[1];
  }, lightness);
  return { name: `shade-${lightness}.png`, mimeType: 'image/png', buffer: Buffer.from(png, 'base64') };
}
