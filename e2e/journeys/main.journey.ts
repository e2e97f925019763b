import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { unzip } from '../../scripts/testing/sites';
import { shade, shades, zip } from '../support/studio';
import { expectAge, face, PREDICTION } from './age';
import { test } from './fixtures';
import { button, field, role, type Tab } from './tab';

const PAGE = 'document.body';
const LABELS = ['low', 'medium', 'high'];

/** A shade that no run has seen. */
async function expectLevel(tab: Tab, level: number) {
  await tab.upload('Try a picture', shade(`new-${level}.bmp`, level, 77_777));
  await tab.expectText(PREDICTION).toMatch(new RegExp(`^\\W*${LABELS[level]}\\b`));
}

async function expectSaved(tab: Tab, count: number) {
  await tab.expectText(PAGE).toContain(`${count} pictures · Saved`);
}

async function addShades(tab: Tab, each: number) {
  await tab.open('/train/');
  await tab.waitFor(field('Project name'));
  await tab.upload('Add pictures', await zip(shades(each, LABELS)));
  await expectSaved(tab, each * LABELS.length);
}

async function makeSmall(tab: Tab, effort: RegExp) {
  await tab.click(role('link', 'Settings'));
  await tab.click(role('radio', effort));
  await tab.select('Input size', '64 pixels');
}

async function expectRun(tab: Tab) {
  await tab.click(role('link', 'Results'));
  await tab.waitFor(role('heading', 'How good is run 1?'));
  await tab.waitFor(button('Download model'));
}

async function train(tab: Tab) {
  await tab.click(button('Train'));
  await expectRun(tab);
}

test('age from a picture', async ({ tab, backend }) => {
  await tab.open('/');
  await tab.upload('Try a picture', await face());
  await expectAge(tab);
  await tab.expectText(PAGE).toContain(`Running on ${backend}`);
});

test('age from the camera', async ({ tab }) => {
  await tab.open('/');
  await test.step('the browser’s own test camera, which shows no face', async () => {
    await tab.click(button('Start camera'));
    await tab.expectText(PAGE).toContain('frames a second');
    await tab.click(button('Stop camera'));
  });
  await tab.run(
    async (base64) => {
      const photo = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const canvas = Object.assign(document.createElement('canvas'), { width: photo.width, height: photo.height });
      setInterval(() => canvas.getContext('2d')?.drawImage(photo, 0, 0), 100);
      MediaDevices.prototype.getUserMedia = async () => canvas.captureStream();
    },
    (await face()).buffer.toString('base64'),
  );
  await tab.click(button('Start camera'));
  await expectAge(tab);
});

test('import, fine-tune, reload, export, and the published site', async ({ tab, backend, host }) => {
  await addShades(tab, 8);
  await makeSmall(tab, /^Standard/);
  await train(tab);
  await expectLevel(tab, 2);
  await tab.expectText(PAGE).toContain(`Running on ${backend}`);

  await tab.reload();
  await expectSaved(tab, 24);
  await expectRun(tab);
  await expectLevel(tab, 0);

  for (const [name, part, level] of [
    ['Export for ONNX', 'model.onnx', 2],
    ['Export for TensorFlow.js', 'weights.bin', 0],
    ['Download model', 'weights.safetensors', 2],
  ] as const) {
    await test.step(`${name}, and the model still answers`, async () => {
      const inDialog = name !== 'Download model';
      if (inDialog) await tab.click(button('More for this model'));
      if (inDialog) await tab.click(role('menuitem', 'Export for ONNX or TensorFlow.js'));
      const files = unzipSync((await tab.download(button(name))).buffer);
      if (inDialog) await tab.click(button('Close'));
      expect(files[part]?.length).toBeGreaterThan(1_000_000);
      await expectLevel(tab, level);
    });
  }

  const site = await host('/some/folder');
  await unzip((await tab.download(button('Download site'))).buffer, site.folder);
  await tab.open(site.url);
  await expectLevel(tab, 0);
  await expectLevel(tab, 2);
});

test('an own backbone, a backup, and its restored project', async ({ tab }) => {
  await addShades(tab, 4);
  await makeSmall(tab, /^Quick/);
  await tab.click(button('Start from another backbone'));
  await tab.upload('Choose a model file', { name: 'age.rung', buffer: readFileSync('public/models/age.rung') });
  await tab.expectText(PAGE).toContain('Starts from age.rung');
  await train(tab);

  await tab.click(button('More for this project'));
  const backup = await tab.download(role('menuitem', 'Back up to a file'));
  const stored = Object.keys(unzipSync(backup.buffer)).filter((path) => path.startsWith('files/'));
  expect(stored).toHaveLength(12 + 1);
  await tab.click(button('Projects'));
  await tab.upload('Restore a backup', backup);
  await tab.expectText(PAGE).toContain(`Restored ${backup.name}`);

  await tab.reload();
  await tab.expect(`${field('Project name')}?.value`).toMatch(/ 2$/);
  await expectSaved(tab, 12);
  await expectRun(tab);
  await expectLevel(tab, 2);
});

test('the example is drawn, kept and trained', async ({ tab }) => {
  await tab.open('/train/');
  await tab.click(button('Load an example'));
  await expectSaved(tab, 90);
  await tab.reload();
  await expectSaved(tab, 90);
  await makeSmall(tab, /^Quick/);
  await train(tab);
});
