/** Boxes in the studio. */
import { expect, test, type Page } from '@playwright/test';
import * as studio from './support/studio';

const { button, field } = studio;

test.use(studio.lightBrowser());

const stage = (page: Page) => page.getByRole('group', { name: /^Boxes on/ });
const boxes = (page: Page) => stage(page).getByRole('button');
const names = (page: Page) => () => boxes(page).evaluateAll((all) => all.map((box) => box.ariaLabel).join('; '));

/** The points are fractions of the picture. */
async function drag(page: Page, ...points: number[][]) {
  const { x, y, width, height } = await stage(page).boundingBox();
  for (const [i, [u, v]] of points.entries()) {
    await page.mouse.move(x + u * width, y + v * height, { steps: 2 });
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test('boxes are drawn, labelled, changed and taken back, and their export comes back the same', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, studio.shades(1, ['low', 'high']));
  await studio.showView(page, 'Boxes');
  await drag(page, [0.1, 0.1], [0.4, 0.5]);
  await page.keyboard.press('1');
  await page.keyboard.press('2');
  await drag(page, [0.9, 0.9], [0.6, 0.5]);
  await button(page, 'Complete').click();
  await expect.poll(names(page)).toBe('Box 1: low; Box 2: no label');
  await expect(page.getByText('Not complete yet: 1 box needs a label')).toBeVisible();
  await button(page, 'Label the box as high').click();
  await drag(page, [0.2, 0.2]);
  await drag(page, [0.4, 0.5], [0.5, 0.6]);
  await expect(boxes(page).first()).toHaveAttribute('style', /width: (39\.|40)/);
  await page.keyboard.press('Delete');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('c');
  await expect(page.getByTestId('complete')).toHaveText('1 complete');
  await button(page, 'Complete').click();

  for (const format of ['COCO', 'YOLO']) {
    const zip = await studio.downloaded(page, () =>
      studio.choose(page, 'More for the boxes', `Save the boxes as ${format}`),
    );
    await studio.showView(page, 'Pictures');
    await field(page, 'Add pictures').setInputFiles(zip);
    await expect(page.getByText('2 were here already.')).toBeVisible();
    await button(page, 'Dismiss').click();
    await studio.expectLevels(page, 'low 1, high 1');
    await studio.showView(page, 'Boxes');
  }
});

test('the example trains, shows what it found, proposes boxes and counts a picture’s objects', async ({ page }) => {
  await studio.openStudio(page);
  await button(page, 'Load the trays').click();
  await expect(page.getByTestId('complete')).toHaveText('20 complete');
  await button(page, 'Train').click();
  await expect(page.getByText('Objects found')).toBeVisible({ timeout: 90_000 });
  await studio.showResults(page, 'Finding');
  await expect(page.getByText(/^\d found, 0 missed, 0 false$/)).toHaveCount(4);

  await studio.showView(page, 'Boxes');
  await button(page, 'The next that is not complete').click();
  await expect.poll(names(page)).toMatch(/^Proposed box 1: \w+; Proposed box 2/);
  await button(page, /^Accept \d$/).click();
  await button(page, 'Complete').click();
  await expect(page.getByTestId('complete')).toHaveText('21 complete');

  const tray = await page.locator('[aria-label^="Boxes on"] img').evaluate(async (image: HTMLImageElement) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 480 });
    await image.decode();
    canvas.getContext('2d').drawImage(image, 0, 0);
    return canvas.toDataURL().split(',')[1];
  });
  await field(page, 'Try a picture').setInputFiles({
    name: 'tray.png',
    mimeType: 'image/png',
    buffer: Buffer.from(tray, 'base64'),
  });
  await expect(page.getByRole('status', { name: 'Prediction' })).toHaveText(/^[4-8] objects: \d (green|turning|ripe)/);
});
