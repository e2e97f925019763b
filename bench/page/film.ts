/** What a camera would make of a photo of a face: frames of 640 × 480, with noise and a pixel of shake. */
import { range } from '../../lib/ordinal/math/numbers';
import { seeded } from '../../lib/ordinal/math/random';

const WIDTH = 640;
const HEIGHT = 480;
const FACE_WIDTH = 360;
const NOISE = 8;
/** How far a swaying head goes each way: in pixels, in radians, and as a share of its size. */
const SWAY = { across: 60, down: 15, turn: 0.1, zoom: 0.06 };

/** A swaying head is back where it began after the last frame, so the film can be played in a loop. */
export async function film(photo: Blob, frames: number, head: 'still' | 'swaying'): Promise<HTMLCanvasElement[]> {
  const random = seeded(1);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const noise = new Float32Array(2 ** 20).map(() => NOISE * normal());
  const bitmap = await createImageBitmap(photo);
  const height = (FACE_WIDTH * bitmap.height) / bitmap.width;
  return range(frames).map((frame) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
    const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    const sway = (phase: number): number => (head === 'still' ? 0 : Math.sin((2 * Math.PI * frame) / frames + phase));
    context.fillStyle = 'grey';
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.translate(WIDTH / 2 + SWAY.across * sway(0) + normal(), 60 + height / 2 + SWAY.down * sway(1) + normal());
    context.rotate(SWAY.turn * sway(0));
    context.scale(1 + SWAY.zoom * sway(2), 1 + SWAY.zoom * sway(2));
    context.drawImage(bitmap, -FACE_WIDTH / 2, -height / 2, FACE_WIDTH, height);
    const pixels = context.getImageData(0, 0, WIDTH, HEIGHT);
    const start = Math.floor(random() * noise.length);
    for (let i = 0; i < pixels.data.length; i++) if (i % 4 < 3) pixels.data[i] += noise[(start + i) % noise.length];
    context.putImageData(pixels, 0, 0);
    return canvas;
  });
}
