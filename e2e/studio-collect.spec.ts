import { expect, test, type Page } from '@playwright/test';
import { expectAccessible } from '../scripts/testing/page-checks';
import { photo } from '../scripts/testing/photos';
import * as studio from './support/studio';
import { shadesVideo } from './support/video';

const { button, expectLevels, field, shade, shades, text, tile } = studio;

test.use({
  permissions: ['camera'],
  ...studio.lightBrowser('--use-fake-device-for-media-stream=fps=5', '--use-fake-ui-for-media-stream'),
});
test.beforeEach(({ page }) => studio.openStudio(page));

function hand(page: Page, how: 'drop' | 'paste', { name, buffer }: studio.Upload) {
  return field(page, 'Project name').evaluate(
    (target, { how, name, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      target.dispatchEvent(how === 'drop' ? new DragEvent(how, init) : new ClipboardEvent(how, init));
    },
    { how, name, bytes: [...buffer] },
  );
}

test('pictures come by folder, drop and paste, and a bad file is one listed problem', async ({ page }) => {
  await page.getByLabel('Add a folder').setInputFiles(studio.folder([...shades(2), text('low/torn.jpg', 'oops')]));
  await expectLevels(page, 'low 2, medium 2, high 2');
  await expect(page.getByRole('list', { name: 'Problems' }).getByRole('listitem')).toHaveText([/torn\.jpg/]);
  await hand(page, 'drop', shade('dropped.bmp', 0, 51));
  await hand(page, 'paste', shade('<b>pasted.bmp', 2, 52));
  await expectLevels(page, 'low 2, medium 2, high 2, Unlabelled 2');

  const table = text('labels.csv', 'file,label,subject\ndropped.bmp,low,tree 1\n<b>pasted.bmp,high,tree 2');
  await page.getByLabel('Add pictures').setInputFiles(table);
  await expectLevels(page, 'low 3, medium 2, high 3');
  await button(page, 'high: 3').click();
  await expect(tile(page, '<b>pasted.bmp, high, subject tree 2')).toBeVisible();
});

test('a video gives frames, with its folder’s label and as one subject', async ({ page }) => {
  const video = await shadesVideo(page, 'high/clip.webm', 70, 90);
  const others = [text('low/cut.mp4', 'no video'), { ...video, name: 'low/low-0.MOV' }];
  await page.getByLabel('Add a folder').setInputFiles(studio.folder([...shades(2), video, ...others]));
  await expect(page.getByRole('list', { name: 'Problems' }).getByRole('listitem')).toHaveText([
    /cut\.mp4 gives no frames/,
  ]);
  await expect(page.getByText('The short video of 1 Live Photo was left out.')).toBeVisible();
  await expect(page.getByText('among the files')).toBeHidden();
  await button(page, /^high: /).click();
  for (const frame of [1, 2, 3])
    await expect(tile(page, `clip.webm-${frame}.jpg, high, subject photos/high/clip.webm`)).toBeVisible();
  await expect(button(page, 'low: 2')).toBeVisible();
});

test('a video gives frames where no data comes before a seek, as on iOS, and one that never loads can be stopped', async ({
  page,
}) => {
  const video = await shadesVideo(page, 'clip.webm', 70, 90);
  await page.evaluate(() => {
    const create = document.createElement.bind(document);
    globalThis.unsent = ['loadeddata', 'canplay'];
    document.createElement = (tag) => {
      const element = create(tag);
      for (const type of tag === 'video' ? unsent : [])
        element.addEventListener(type, (event) => event.stopImmediatePropagation());
      return element;
    };
  });
  await page.getByLabel('Add pictures').setInputFiles(video);
  await expect(tile(page, 'clip.webm-3.jpg')).toBeVisible();
  await page.evaluate(() => unsent.push('loadedmetadata'));
  await page.getByLabel('Add pictures').setInputFiles(video);
  await button(page, 'Stop adding').click();
  await expect(page.getByTestId('save-state')).toContainText('Saved');
});

test('the gallery labels by key, menu and drag, and takes each step back', async ({ page }) => {
  await studio.addZip(page, shades(3));
  await tile(page, 'low-0').click();
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('3');
  await expectLevels(page, 'low 1, medium 3, high 5');
  await page.keyboard.press('Control+z');
  await expectLevels(page, 'low 3, medium 3, high 3');
  await button(page, 'Redo labelling 2 pictures as high').click();
  await expectLevels(page, 'low 1, medium 3, high 5');

  await tile(page, 'medium-0').click();
  await tile(page, 'medium-2').click({ modifiers: ['Control'] });
  await tile(page, 'medium-2').dragTo(button(page, 'low: 1'));
  await expectLevels(page, 'low 3, medium 1, high 5');
  await tile(page, 'medium-1').click();
  await studio.choose(page, 'Label as', 'Unlabelled');
  await tile(page, 'low-2').click();
  await page.keyboard.press('Delete');
  await expectLevels(page, 'low 2, medium 0, high 5, Unlabelled 1');

  await button(page, 'Clear the selection').click();
  await button(page, 'Select all').click();
  await studio.choose(page, 'More for the selection', 'Set the subject');
  await page.getByRole('radio', { name: '0', exact: true }).check();
  await button(page, 'Set 3 subjects').click();
  await expect(tile(page, 'high-2.bmp, high, subject 2')).toBeVisible();

  await studio.expectSaved(page, 8);
  await page.reload();
  await expectLevels(page, 'low 2, medium 0, high 5, Unlabelled 1');
});

test('duplicates are flagged, conflicts first, and a repeated import adds nothing', async ({ page }) => {
  const files = shades(2);
  const copies = [
    { ...files[0], name: 'high/conflict.bmp' },
    { ...files[2], name: 'medium/copy.bmp' },
  ];
  await studio.addZip(page, [...files, ...copies], 7);
  await expect(page.getByText('1 picture has conflicting labels')).toBeVisible();
  await button(page, 'Show them').click();
  await expect(page.getByRole('listbox').getByRole('option').first()).toHaveAccessibleName(/with another label/);
  await expect(page.getByText('1 exact copy among the files was left out')).toBeVisible();
  await expectLevels(page, 'low 2, medium 2, high 3, Duplicates 2');
  await studio.addZip(page, files.slice(0, 2).concat(files.slice(4)), 7);
  await expect(page.getByText('4 were here already')).toBeVisible();
  await tile(page, 'high/conflict.bmp').click();
  await page.keyboard.press('1');
  await button(page, 'Remove 1 spare copy').click();
  await expectLevels(page, 'low 2, medium 2, high 2');
});

test('a guessed order is put to the user, and the scale can be edited', async ({ page }) => {
  await studio.addZip(page, shades(2, ['calf', 'cow', 'heifer']));
  await expect(page.getByText('calf → cow → heifer')).toBeVisible();
  await button(page, 'Change the order').click();
  await button(page, 'Move heifer up').click();
  await field(page, 'New level').fill('Cow');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('There is a level “Cow” already');
  await field(page, 'New level').fill('ox');
  await page.keyboard.press('Enter');
  await field(page, 'Name of level 3').fill('adult');
  await studio.choose(page, 'More for calf', 'Merge with the next level');
  await expectAccessible(page);
  await button(page, 'Done').click();
  await expectLevels(page, 'calf / heifer 4, adult 2, ox 0');
  await expect(page.getByText('Is this the right order?')).toBeHidden();

  await studio.addZip(page, shades(1, ['heifer', 'cow'], 50), 8);
  await expectLevels(page, 'calf / heifer 5, adult 3, ox 0');
  await button(page, 'Edit the scale').click();
  await studio.choose(page, 'More for adult', 'Remove');
  await button(page, 'Done').click();
  await expectLevels(page, 'calf / heifer 5, ox 0, Unlabelled 3');
});

test('an ambiguous table is previewed and corrected, and its numbers are grouped into bands', async ({ page }) => {
  const rows = [0, 1, 2, 3].map((i) => `plant${i % 2}_${i}.bmp;${i % 3};${10 * i}`);
  const pictures = rows.map((row, i) => shade(row.split(';')[0], 1, i));
  await page
    .getByLabel('Add pictures')
    .setInputFiles([...pictures, text('a.csv', `file;spots;size\n${rows.join('\n')}`)]);
  const dialog = page.getByRole('dialog', { name: 'Check the labels' });
  await dialog.getByRole('radio', { name: 'spots' }).check();
  await expect(dialog).toContainText('4 labelled pictures in 3 levels');
  await dialog.getByRole('radio', { name: 'size' }).check();
  await expect(dialog).toContainText('4 labelled pictures in 4 levels');
  await button(page, 'Choose where labels and subjects come from').click();
  await field(page, 'Subjects come from').selectOption({ index: 5 });
  await expectAccessible(page);
  await button(page, 'Add 4 pictures').click();
  await expectLevels(page, '0 1, 10 1, 20 1, 30 1');
  await expect(tile(page, 'plant1_1.bmp, 10, subject 1')).toBeVisible();

  await button(page, 'Edit the scale').click();
  await button(page, 'Numbers, unit and bands').click();
  await field(page, 'Unit').last().fill('mm');
  await field(page, 'Start a new band at').fill('25');
  await button(page, 'Group').click();
  await button(page, 'Done').click();
  await expectLevels(page, '0–24 3, 25–30 1');
});

test('a label in the file name is picked by example', async ({ page }) => {
  await page.getByLabel('Add pictures').setInputFiles([shade('a7_d1.bmp', 0, 1), shade('a8_d2.bmp', 1, 2)]);
  await expectLevels(page, 'Unlabelled 2');
  await button(page, 'Read the labels differently').click();
  await field(page, 'Labels come from').selectOption('“1” in a7_d1.bmp');
  await expect(page.getByRole('dialog')).toContainText('2 labelled pictures in 2 levels');
  await button(page, 'Add 2 pictures').click();
  await expectLevels(page, '1 1, 2 1');
});

test('each camera burst is one subject, and the model reads the camera through its crop region', async ({ page }) => {
  await button(page, 'Record bursts').click();
  await button(page, 'Name the levels').click();
  for (const name of ['empty', 'full']) {
    await field(page, 'New level').fill(name);
    await page.keyboard.press('Enter');
  }
  await page.getByRole('dialog', { name: 'The scale' }).getByRole('button', { name: 'Done' }).click();
  for (const [index, name] of ['empty', 'full'].entries()) {
    await field(page, 'Record as').selectOption(`${name} (0)`);
    await button(page, 'Record a burst').click();
    await studio.expectSaved(page, 10 * (index + 1));
  }
  await button(page, 'Done').click();
  const names = await page
    .getByRole('listbox')
    .getByRole('option')
    .evaluateAll((all) => all.map((each) => each.ariaLabel));
  expect(new Set(names.map((name) => /, (\w+, subject burst-\d+)/.exec(name ?? '')?.[1])).size).toBe(2);

  await studio.makeSmall(page);
  await button(page, 'Crop region: whole picture').click();
  await button(page, 'Use this part').click();
  await studio.trainRun(page);
  await expect(page.getByText('so the figures are optimistic')).toBeVisible();
  await button(page, 'Start camera').click();
  await expect(page.getByRole('status', { name: 'Prediction' })).toContainText(/empty|full/);
  await expect(page.getByTestId('face')).toHaveAttribute('style', /left: 15%.*width: 70%/);
});

test('pictures of faces bring the offer of the face backbone', async ({ page }) => {
  const faces = [];
  for (const width of [200, 220, 240, 260])
    faces.push({ ...(await photo(page, 'oneFace', width)), name: `${width}.jpg` });
  await page.getByLabel('Add pictures').setInputFiles(faces);
  await button(page, 'Use the face backbone').click();
  await studio.showView(page, 'Settings');
  await expect(page.getByRole('radio', { name: /^Faces/ })).toBeChecked();
  await expect(page.getByText('These pictures show faces')).toBeHidden();
});
