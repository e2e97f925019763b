/** From a run to a rule, a summary and a comparison. */
import { expect, test } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { blots } from '../scripts/testing/blots';
import { expectAccessible } from '../scripts/testing/page-checks';
import * as studio from './support/studio';

const { button, field } = studio;
const LABELS = ['low', 'medium', 'high'];

test.use(studio.lightBrowser());

const blot = async (name: string, level: number, seed: number) => ({
  name,
  mimeType: 'image/png',
  buffer: await blots(level, seed).png().toBuffer(),
});
const blotFiles = (count: number, from: number) =>
  Promise.all(Array.from({ length: count }, (_, i) => blot(`${LABELS[i % 3]}/${from + i}.png`, i % 3, from + i)));

test('a rule is dragged, kept, applied and saved; lots are summed up; two runs are compared', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, await blotFiles(24, 0));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await studio.showResults(page, 'Rule');
  await expect(page.getByText(/It has 16. Add 3 more/)).toBeVisible();
  await field(page, 'Miss at most').fill('10,0');
  await page.keyboard.press('Enter');
  await page.getByRole('slider', { name: 'The cut' }).press('ArrowRight');
  await studio.showResults(page, 'Runs');
  await studio.showResults(page, 'Rule');
  await button(page, 'Save the rule').click();
  await expectAccessible(page);
  await studio.choose(page, 'More for this model', 'The model’s name and note');
  await field(page, 'Model note').fill('Drawn <b>blots</b>');
  await button(page, 'Done').click();

  await studio.showView(page, 'Pictures');
  await studio.addZip(page, await blotFiles(12, 100), 36);
  await page.reload();
  await studio.trainRun(page, 2);
  await field(page, 'Try a picture').setInputFiles(await blot('new.png', 2, 900));
  await expect(page.getByRole('status', { name: 'Prediction' })).toContainText('Flagged: it may be at least medium');
  await expect(page.getByText('Drawn <b>blots</b>')).toBeVisible();
  const file = await studio.downloaded(page, () => button(page, 'Download model').click());
  expect(JSON.parse(strFromU8(unzipSync(file.buffer)['model.json']))).toMatchObject({
    note: 'Drawn <b>blots</b>',
    rule: { atLeast: 'medium', maxMiss: 0.105 },
  });
  const answers = await studio.downloaded(page, () => button(page, 'Download the out-of-sample predictions').click());
  expect(String(answers.buffer).match(/,validation,/g)).toHaveLength(36);

  await studio.showResults(page, 'Runs');
  await button(page, 'Is the new one better?').click();
  await expect(page.getByText(/^No clear difference.*On the same 36 pictures/)).toBeVisible();

  await studio.showView(page, 'Sort');
  const lots = studio.text('lots.csv', 'file,crate\na.png,A\nb.png,B\nc.png,B');
  await field(page, 'Grade files or a zip').setInputFiles([
    lots,
    await blot('a.png', 0, 800),
    await blot('b.png', 2, 801),
    await blot('c.png', 2, 802),
  ]);
  await button(page, 'Summary').click();
  await field(page, 'Sum up by').selectOption({ label: 'crate' });
  await expect(page.getByRole('list', { name: 'Groups' }).getByRole('listitem')).toHaveText([
    /^A1 counted\. Worst: low/,
    /^B2 counted, 2 flagged/,
  ]);
  await expectAccessible(page);
  await button(page, 'Close').click();
  await studio.tile(page, 'a.png').click();
  await page.keyboard.press('2');
  const grades = await studio.downloaded(page, () => button(page, 'Download CSV').click());
  expect(String(grades.buffer)).toMatch(/rule,unsure.*crate\r\n[bc].png,high,\w+,high,yes,.*,B\r\n/);
  expect(String(grades.buffer)).toMatch(/a.png,medium,low,\w+,yes,.*,person,low,/);
});
