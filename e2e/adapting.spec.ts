import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import sharp from 'sharp';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import * as studio from './support/studio';

const { button, field } = studio;
const prediction = (page: Page) => page.getByRole('status', { name: 'Prediction' });

test.use(studio.lightBrowser('--use-fake-ui-for-media-stream', '--use-fake-device-for-media-stream'));

/** Sample photos of young adults. The tests call them all about 60, which no age model would say. */
const faces = await Promise.all(
  [1, 2, 3, 4, 5].map(async (number) => ({
    name: `${number}.jpg`,
    mimeType: 'image/jpeg',
    buffer: await sharp(readFileSync(`node_modules/@vladmandic/face-api/demo/sample${number}.jpg`))
      .resize(690)
      .toBuffer(),
  })),
);
const GAIN = /Off by [\d.]+ years on average, against \d+ before adapting/;

async function expectAge(page: Page, isRight: (age: number) => boolean) {
  await expect
    .poll(async () => isRight(Number((await prediction(page).innerText()).match(/(\d+) years/)?.[1])))
    .toBe(true);
}

test('the age page adapts to photos with ages, and goes back', async ({ page, baseURL }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await page.goto('/');
  await page.getByLabel('Try a picture').setInputFiles(faces[0]);
  await expectAge(page, (age) => age < 45);
  await button(page, 'Make it yours').click();
  await field(page, 'Add photos').setInputFiles([...faces, studio.shade('wall.bmp', 1, 1)]);
  await field(page, 'Add photos').setInputFiles({ ...faces[0], name: 'copy.jpg' });
  await expect(page.getByText('Already added: copy.jpg.')).toBeVisible();
  await button(page, 'Use the camera').click();
  await button(page, 'Take a shot').click();
  await expect(page.getByText('Left out: no face')).toHaveCount(2);
  await button(page, 'Remove Shot 1').click();
  for (const { name } of faces) await field(page, `Age in ${name}`).fill(name === '1.jpg' ? '1965' : '60');
  await expect(page.getByText('1 photo needs an age.')).toBeVisible();
  await expect(button(page, 'Adapt')).toBeDisabled();
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await button(page, 'Make it yours').click();
  const card = page.getByRole('listitem').filter({ hasText: '1.jpg' });
  await field(page, 'Age in 1.jpg').fill('30');
  await expect(card).not.toContainText('Check the age');
  await field(page, 'Age in 1.jpg').fill('72');
  await expect(card).toContainText('Check the age');
  await button(page, 'Adapt').click();
  await expect(page.getByRole('status', { name: 'Result' })).toContainText(GAIN);
  await expect(page.getByText('Measured on 5 pictures')).toBeVisible();
  await button(page, 'Use it').click();
  await expectAge(page, (age) => age > 50);

  await expect(page.getByText('This browser keeps the model')).toBeVisible();
  await page.getByRole('navigation').getByRole('link', { name: 'Manual' }).first().click();
  await page.waitForURL('**/manual/');
  await page.goto('/');
  await expect(page.getByText('This browser keeps the model')).toBeVisible();
  await page.getByLabel('Try a picture').setInputFiles(faces[0]);
  const file = await studio.downloaded(page, () => button(page, 'Download your model').click());
  await button(page, 'Back to the original model').click();
  await expectAge(page, (age) => age < 45);
  await field(page, 'Open a .rung file').setInputFiles(file);
  await expectAge(page, (age) => age > 50);
  expect(faults).toEqual([]);
});

test('the studio leads faces with ages to the age model', async ({ page }) => {
  const table = ['file,label', ...faces.map(({ name }, i) => `${name},${58 + i}`)].join('\n');
  await studio.openStudio(page);
  await studio.addZip(page, [...faces, studio.text('labels.csv', table)], faces.length);
  await button(page, 'Adapt the age model').click();
  await studio.expectRun(page, 1);
  await expect(page.getByTestId('headline')).toContainText(GAIN);
  await expect(page.getByText('No label has changed')).toBeVisible();
  await expect(page.getByText('The scale has changed')).toBeHidden();

  await page.reload();
  await expect(page.locator('#run-hint')).toHaveText('Adapts the age model to 5 labelled pictures.');
  await page.getByLabel('Try a picture').setInputFiles(faces[0]);
  await expectAge(page, (age) => age > 50);
  await studio.showView(page, 'Settings');
  await button(page, 'Stop adapting').click();
  await expect(page.locator('#run-hint')).toHaveText('On 5 labelled pictures.');
  await studio.showView(page, 'Pictures');
  await expect(button(page, 'Undo going back to your own scale')).toBeVisible();
});

test('the studio adapts a model file to labels of the same names', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, studio.shades(4));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  const file = await studio.downloaded(page, () => button(page, 'Download model').click());

  await button(page, 'Make it yours').click();
  await button(page, 'Adapt this model').click();
  await expect(page.getByRole('alert').filter({ hasText: /is for faces, and none was found/ })).toBeVisible();
  await field(page, 'Choose a .rung file').setInputFiles(file);
  await button(page, 'Adapt this model').click();
  await studio.expectRun(page, 2);
  await page.reload();
  await studio.trainRun(page, 3);
  await studio.showResults(page, 'Runs');
  await expect(page.getByText(`adapted from ${file.name}`)).toHaveCount(2);
});
