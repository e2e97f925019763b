/** Drawn trays of tomatoes, with a box and a level for each fruit. */
import type { Box, Sample, Scale } from '@/lib/ordinal';
import { around, range, shuffled, type Random } from '@/lib/ordinal/basics';

export const TOMATOES: Scale = { levels: ['green', 'turning', 'ripe'].map((label) => ({ label })) };

const SIZE = { width: 640, height: 480 };
const GRID = { columns: 4, rows: 3 };

type Pen = OffscreenCanvasRenderingContext2D;

/** `ripeness` goes from 0 to 2. It gives the fruit's box. */
function drawTomato(pen: Pen, x: number, y: number, ripeness: number, random: Random): Box {
  const across = 48 + around(random, 12);
  const down = across * (0.92 + around(random, 0.06));
  const hue = 88 - 42 * ripeness;
  const skin = pen.createRadialGradient(x - across / 3, y - down / 3, 2, x, y, across);
  for (const [stop, light] of [
    [0, 72],
    [0.35, 50],
    [1, 34],
  ])
    skin.addColorStop(stop, `hsl(${hue} 72% ${light}%)`);
  Object.assign(pen, { fillStyle: skin, shadowColor: '#0006', shadowBlur: 10, shadowOffsetY: 5 });
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { fillStyle: '#2f5d23', shadowColor: 'transparent' });
  const [u, v, turn] = [x + around(random, across / 3), y + around(random, down / 3), random()];
  pen.beginPath();
  for (const point of range(10)) {
    const [angle, reach] = [(point / 5 + turn) * Math.PI, across * (point % 2 ? 0.08 : 0.34)];
    pen.lineTo(u + reach * Math.cos(angle), v + reach * Math.sin(angle));
  }
  pen.fill();
  const { width, height } = SIZE;
  return { x: (x - across) / width, y: (y - down) / height, width: (2 * across) / width, height: (2 * down) / height };
}

export async function drawTray(name: string, random: Random): Promise<Sample[]> {
  const { width, height } = SIZE;
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as Pen;
  const tone = 34 + around(random, 10);
  for (const plank of range(6)) {
    pen.fillStyle = `hsl(${tone} ${28 + around(random, 8)}% ${66 + around(random, 8)}%)`;
    pen.fillRect(0, (plank * height) / 6, width, height / 6);
  }
  const cells = shuffled(range(GRID.columns * GRID.rows), random).slice(0, 4 + Math.floor(5 * random()));
  const fruits = cells.map((cell) => {
    const level = Math.floor(TOMATOES.levels.length * random());
    const x = (((cell % GRID.columns) + 0.5) * width) / GRID.columns + around(random, 18);
    const y = ((Math.floor(cell / GRID.columns) + 0.5) * height) / GRID.rows + around(random, 18);
    return { level, region: drawTomato(pen, x, y, level + around(random, 0.4), random) };
  });
  const image = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 });
  return fruits.map((fruit) => ({ ...fruit, name, image }));
}
