/** Draws the frames of a film of one swaying face. It is a cartoon, but near enough to a face for the detector. */

const WIDTH = 640;
const HEIGHT = 480;
const FRAMES = 60;
/** Colour, middle and radii of each oval, from back to front. One off the middle is drawn on both sides. */
const OVALS: readonly (readonly [string, number, number, number, number])[] = [
  ['#35506b', 0, 260, 190, 110],
  ['#c08a68', 0, 120, 45, 70],
  ['#33231a', 0, -35, 108, 120],
  ['#cf9876', 94, 5, 14, 27],
  ['#dfab8a', 0, 10, 92, 122],
  ['#c99573', 39, -18, 28, 19],
  ['#3d2a1e', 40, -42, 24, 5],
  ['#f4efe9', 39, -17, 18, 8],
  ['#2e2119', 39, -17, 8, 8],
  ['#c48c6b', 0, 32, 19, 11],
  ['#6e4433', 9, 37, 5, 3],
  ['#b05a55', 0, 72, 31, 11],
  ['#5e2b28', 0, 71, 29, 2],
];

export function drawFace(frame: number): ImageData {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const sway = Math.sin((2 * Math.PI * frame) / FRAMES);
  context.fillStyle = '#b9c2c7';
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.translate(WIDTH / 2 + 60 * sway, HEIGHT / 2 - 20);
  context.rotate(0.1 * sway);
  for (const [colour, x, y, across, down] of OVALS) {
    context.fillStyle = colour;
    for (const side of new Set([x, -x])) {
      context.beginPath();
      context.ellipse(side, y, across, down, 0, 0, 2 * Math.PI);
      context.fill();
    }
  }
  return context.getImageData(0, 0, WIDTH, HEIGHT);
}
