import { basename, join } from 'node:path';
import type { Page } from '@playwright/test';

export const DINO_HUB = 'facebook/dinov2-small';

/** Plays the hub's DINOv2 with the files in a folder. The list that it gives grows with each file that is asked for. */
export async function serveDino(page: Page, folder: string) {
  const asked: string[] = [];
  await page.route(`https://huggingface.co/${DINO_HUB}/resolve/ed25f3a31f01632728cabb09d1542f84ab7b0056/*`, (route) => {
    asked.push(basename(route.request().url()));
    return route.fulfill({ path: join(folder, asked.at(-1)), headers: { 'access-control-allow-origin': '*' } });
  });
  return asked;
}
