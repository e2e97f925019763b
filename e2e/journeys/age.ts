/** A known face, and the age that a page must show for it. */
import sharp from 'sharp';
import { role, type Tab } from './tab';

export const PREDICTION = role('status', 'Prediction');

export async function face() {
  const photo = sharp('node_modules/@vladmandic/face-api/demo/sample3.jpg');
  const buffer = await photo.extract({ left: 1020, top: 170, width: 400, height: 400 }).jpeg().toBuffer();
  return { name: 'face.jpg', buffer };
}

/** The answer leads the prediction. The model takes this face for 28 or 29. */
export async function expectAge(tab: Tab) {
  await tab.expectText(PREDICTION).toMatch(/^\D*(2[7-9]|30)\b/);
}
