import type { Page } from '@playwright/test';

/** A WebM of about two seconds that goes from one shade of grey to another. Like any browser's recording, it states no length. */
export async function shadesVideo(page: Page, name: string, from: number, to: number) {
  const bytes = await page.evaluate(
    async ({ from, to }) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
      const pen = canvas.getContext('2d');
      const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm;codecs=vp8' });
      const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      for (let frame = 0; frame <= 30; frame++) {
        pen.fillStyle = `hsl(0 0% ${from + (to - from) * Math.min(1, Math.max(0, (frame - 8) / 14))}%)`;
        pen.fillRect(0, 0, 64, 64);
        pen.fillStyle = '#8888';
        pen.fillRect(2 * frame, 0, 2, 2);
        await new Promise((resolve) => setTimeout(resolve, 70));
      }
      recorder.stop();
      return [...new Uint8Array(await (await recorded).arrayBuffer())];
    },
    { from, to },
  );
  return { name, mimeType: 'video/webm', buffer: Buffer.from(bytes) };
}
