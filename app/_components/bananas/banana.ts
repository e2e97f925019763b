/** Draws a banana of a given ripeness. All else about the picture is left to chance, so only ripeness can be learnt. */
import { scaleLinear } from 'd3-scale';
import { jpegOf } from '@/lib/ui/jpeg';

type Random = () => number;
type Context = CanvasRenderingContext2D;

const SIDE = 224;
const peel = scaleLinear(
  [-0.5, 0, 1, 2, 3, 4, 4.5],
  ['#4c8a2b', '#65a133', '#b4c43d', '#f6d63b', '#e0ad32', '#7d5222', '#47301a'],
);

function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}

function drawTable(context: Context, random: Random): void {
  const hue = between(random, 0, 360);
  const lightness = between(random, 66, 92);
  context.fillStyle = `hsl(${hue} ${between(random, 5, 32)}% ${lightness}%)`;
  context.fillRect(0, 0, SIDE, SIDE);
  context.fillStyle = `hsl(${hue} 25% ${lightness - 14}% / 0.3)`;
  const gap = between(random, 26, 60);
  const width = between(random, 1, 14);
  const pattern = random();
  for (let at = between(random, -gap, 0); at < SIDE; at += gap) {
    if (pattern > 0.35) context.fillRect(0, at, SIDE, width);
    if (pattern > 0.7) context.fillRect(at, 0, width, SIDE);
  }
}

/** A curve from tip to tip that sags by `depth`. */
function sag(path: Path2D, from: number, depth: number): void {
  path.bezierCurveTo(from * 0.8, depth, -from * 0.8, depth, -from, 0);
}

function drawFruit(context: Context, random: Random, ripeness: number): void {
  const reach = between(random, 72, 90);
  const bend = between(random, 18, 42);
  const girth = between(random, 46, 60);
  context.translate(0, -(bend + girth / 2) * 0.55);
  const body = new Path2D();
  body.moveTo(-reach, 0);
  sag(body, -reach, bend + girth);
  sag(body, reach, bend);

  context.save();
  Object.assign(context, { shadowColor: '#0006', shadowBlur: 12, shadowOffsetX: 3, shadowOffsetY: 6 });
  context.fillStyle = peel(ripeness);
  context.fill(body);
  context.restore();

  context.save();
  context.clip(body);
  for (const [share, colour, width] of [
    [0.3, '#ffffff30', 10],
    [0.55, '#00000020', 1.5],
    [0.95, '#00000022', 14],
  ] as const) {
    const ridge = new Path2D();
    ridge.moveTo(-reach, 0);
    sag(ridge, -reach, bend + girth * share);
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.stroke(ridge);
  }
  const age = Math.max(0, ripeness - 2.1);
  for (let spot = 0; spot < 170 * age; spot++) {
    const radius = between(random, 0.6, 1.4 + 1.7 * age);
    context.fillStyle = `rgb(70 40 18 / ${between(random, 0.4, 0.85)})`;
    context.beginPath();
    context.ellipse(between(random, -reach, reach), between(random, 0, bend + girth), radius * 1.4, radius, 0, 0, 7);
    context.fill();
  }
  context.restore();

  Object.assign(context, { lineCap: 'round', lineWidth: 9, strokeStyle: peel(ripeness < 2.5 ? 0 : 4.5) });
  context.stroke(new Path2D(`M${reach - 4} 7l7 -20`));
  Object.assign(context, { lineWidth: 7, strokeStyle: '#33241a' });
  context.stroke(new Path2D(`M${-reach + 2} 4l-1 -3M${reach + 2} -13l2 0`));
}

function drawLight(context: Context, random: Random): void {
  const x = between(random, 0, SIDE);
  const y = between(random, 0, SIDE);
  const light = context.createRadialGradient(x, y, 10, x, y, SIDE * 1.2);
  light.addColorStop(0, `rgb(255 250 235 / ${between(random, 0, 0.18)})`);
  light.addColorStop(1, `rgb(10 15 40 / ${between(random, 0.05, 0.3)})`);
  context.fillStyle = light;
  context.fillRect(0, 0, SIDE, SIDE);
}

/** `ripeness` runs from 0, green, to 4, brown. */
export async function drawBanana(ripeness: number, random: Random): Promise<Blob> {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw the example. Add pictures of your own instead.');
  drawTable(context, random);
  context.save();
  context.translate(SIDE / 2 + between(random, -10, 10), SIDE / 2 + between(random, -10, 10));
  context.rotate(between(random, -0.9, 0.9));
  context.scale(random() < 0.5 ? -1 : 1, 1);
  drawFruit(context, random, ripeness);
  context.restore();
  drawLight(context, random);
  return jpegOf(canvas, 0.88);
}
