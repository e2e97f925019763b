import { expect, test } from '@playwright/test';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import * as studio from './support/studio';

const { button, field, shade, shades } = studio;

test.use(studio.lightBrowser());

test('a newcomer loads the example, trains, and labels the rest with the model’s help', async ({ page, baseURL }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await studio.openStudio(page);
  await expect(button(page, 'Train')).toBeDisabled();
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 800 });

  await button(page, 'Load an example').click();
  await studio.expectSaved(page, 90);
  await studio.expectLevels(page, 'green 16, turning 16, ripe 16, spotted 16, brown 16, Unlabelled 10');
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await expect(page.getByTestId('headline')).toHaveText(
    /^Off by 0\.\d+ levels on average; guessing would be off by 1\.2\.$/,
  );
  await expect(page.getByText('Measured on 80 pictures')).toBeVisible();
  const error = page.locator('dt:text-is("Mean error, in levels") ~ dd');
  expect(Number(await error.first().textContent())).toBeLessThan(0.6);
  await expect(error.last()).toHaveText('Always guessing the median: 1.2');
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 800 });

  await studio.showView(page, 'Pictures');
  await button(page, 'Label 10 with the model’s help').click();
  await studio.rateShown(page, '1');
  await expect(page.getByRole('status', { name: 'Rating' })).toHaveText(/^Last: you said green, the model \w+\.$/);
  await studio.showView(page, 'Pictures');
  await studio.expectLevels(page, 'green 17, turning 16, ripe 16, spotted 16, brown 16, Unlabelled 9');
  await expect(page.getByText('On 81 labelled pictures.')).toBeVisible();
  await expect(page.getByText('1 label has changed since this run.')).toBeVisible();
  expect(faults).toEqual([]);
});

test('a model is trained, tried, downloaded, reopened and put to work on a folder', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(8));
  await studio.makeSmall(page);
  await studio.trainRun(page);

  const prediction = page.getByRole('status', { name: 'Prediction' });
  await page.getByLabel('Try a picture').setInputFiles(shade('light.bmp', 2, 77));
  await expect(prediction).toContainText(/^high/);
  const answer = await prediction.innerText();
  expect(answer).not.toContain('Unfamiliar');
  await page.getByLabel('Try a picture').setInputFiles(shade('red.bmp', 2, 78, [0, 0, 1]));
  await expect(page.getByText('The model cannot place it')).toBeVisible();

  const model = await studio.downloaded(page, () => page.getByRole('button', { name: 'Download model' }).click());
  expect(model.name).toBe('untitled-project.rung');
  const site = await studio.downloaded(page, () => page.getByRole('button', { name: 'Download site' }).click());
  expect(site.name).toBe('untitled-project-site.zip');

  await page.goto('/');
  await field(page, 'Model').selectOption({ index: 1 });
  await page.getByLabel('Try a picture').setInputFiles(shade('light.bmp', 2, 77));
  await expect(prediction).toHaveText(answer, { useInnerText: true });

  await page.goto('/train/');
  await studio.expectRun(page, 1);
  await button(page, 'Projects').click();
  await button(page, 'New project').click();
  await studio.expectSaved(page, 0);
  await field(page, 'Open a model').setInputFiles({ ...model, buffer: model.buffer.subarray(0, 999) });
  await expect(page.getByRole('alert').filter({ hasText: 'untitled-project.rung is damaged' })).toBeVisible();
  await field(page, 'Open a model').setInputFiles(model);
  await page.getByLabel('Try a picture').setInputFiles(shade('light.bmp', 2, 77));
  await expect(prediction).toHaveText(answer, { useInnerText: true });

  const batch = [shade('b.bmp', 0, 1), shade('=c.bmp', 2, 2), shade('a.bmp', 1, 3), studio.text('torn.jpg', 'oops')];
  await studio.showView(page, 'Sort');
  await field(page, 'Grade files or a zip').setInputFiles(batch);
  await expect(page.getByText('Graded 3 pictures')).toBeVisible();
  const csv = await studio.downloaded(page, () => button(page, 'Download CSV').click());
  const rows = csv.buffer.toString().trim().split('\r\n');
  expect(rows[0]).toBe(
    'file,label,interval_low,interval_high,unsure,unfamiliar,differs,p(low),p(medium),p(high),score,problem',
  );
  expect(rows.slice(1).map((row) => row.split(',', 2).join())).toEqual([
    "'=c.bmp,high",
    'a.bmp,medium',
    'b.bmp,low',
    'torn.jpg,',
  ]);

  await field(page, 'Grade a folder').setInputFiles(studio.folder(batch.slice(0, 2)));
  await field(page, 'Sort by').waitFor();
  await expect(page.getByText('Graded 2 pictures')).toBeVisible();
  await field(page, 'Sort by').selectOption('Lowest first');
  await expect.poll(() => studio.tileNames(page)).toEqual(['photos/b.bmp', 'photos/=c.bmp']);
});

test('the results lead to a wrong label, and runs and a test set show the mending', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, [...shades(12), shade('low/stray.bmp', 2, 99)]);
  await studio.makeSmall(page);
  await studio.trainRun(page);
  const open = (name: string) => studio.showResults(page, name);

  await open('Ladder');
  const rungs = page.getByRole('toolbar', { name: 'Pictures by score' }).getByRole('button');
  await expect(rungs.first()).toHaveAccessibleName(/^Labelled low, placed at low/);
  await expect(rungs.last()).toHaveAccessibleName(/placed at high/);
  await rungs.first().click();
  await page.getByRole('checkbox', { name: 'Show what moved the score' }).check();
  const heat = page.getByRole('img', { name: 'Heat map' });
  const painted = (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')?.getImageData(0, 0, 512, 512).data.some(Boolean);
  await expect.poll(() => heat.evaluate(painted)).toBe(true);
  await page.keyboard.press('Escape');

  await open('Confusion');
  await expect(page.getByRole('table', { name: 'Error by level' }).getByRole('row').nth(1)).toContainText('low13');
  await button(page, 'Labelled low, answered high: 1 picture').click();
  await expect(page.getByRole('list', { name: 'Labelled low, answered high' })).toContainText('low/stray.bmp');
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 800 });

  await open('Worst errors');
  const worst = page.getByRole('list', { name: 'Worst errors' }).getByRole('listitem').first();
  await expect(worst).toContainText('low/stray.bmp');
  await studio.choose(page, 'Label of low/stray.bmp: low', 'high');
  await expect(page.getByTestId('next-step')).toContainText('1 label has changed since this run. Train again');
  await studio.showView(page, 'Pictures');
  await studio.expectLevels(page, 'low 12, medium 12, high 13');

  await open('Test set');
  const copy = { ...shades(1)[0], name: 'low/copy.bmp' };
  await field(page, 'Add test files').setInputFiles(await studio.zip([...shades(2, undefined, 500), copy]));
  await button(page, 'Score 6 test pictures').click();
  await expect(page.getByText('Measured on 6 test pictures')).toBeVisible();
  await expect(page.getByText('1 was here already, and did not join the test set')).toBeVisible();
  for (const [item, warnings] of [
    ['Move to the test set', 1],
    ['Take out of the test set', 0],
  ] as const) {
    await studio.showView(page, 'Pictures');
    await studio.tile(page, 'low/low-0.bmp').click();
    await studio.choose(page, 'More for the selection', item);
    await open('Test set');
    await expect(page.getByText('1 test picture is not new to this model')).toHaveCount(warnings);
  }

  await studio.showView(page, 'Settings');
  await field(page, 'What matters most?').selectOption('Use my own costs');
  await field(page, 'Cost of answering medium for low').fill('9');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Train')).toBeDisabled();
  await expect(page.getByRole('main').getByText('the cost of answering high for low is less than')).toBeVisible();
  await field(page, '1 level too low costs').fill('3');
  await button(page, 'Fill in the costs').click();
  await expect(field(page, 'Cost of answering low for high')).toHaveValue('6');
  await expect(page.getByRole('img', { name: 'The loss at each score for a picture of medium' })).toBeVisible();
  await studio.trainRun(page, 2);

  await open('Runs');
  const rows = page.getByRole('table', { name: 'Runs' }).getByRole('row');
  await expect(rows.nth(1)).toContainText(
    /Run 2.*Use my own costs.*37 pictures.* [67] pictures newly processed.*In use/,
  );
  await expect(rows.nth(2)).toContainText(/Run 1.*Be close on average.*37 pictures/);
  await button(page, 'Use run 1').click();
  await studio.expectRun(page, 1);
  await button(page, 'Delete run 1').click();
  await button(page, 'Delete the run').click();
  await studio.expectRun(page, 2);
  await expect(rows).toHaveCount(2);
});
