/** Chromium's `toBlob` encodes only while the page is idle, so on a busy computer it would wait for seconds. */
export async function jpegOf(canvas: HTMLCanvasElement, quality: number): Promise<Blob> {
  return (await fetch(canvas.toDataURL('image/jpeg', quality))).blob();
}
