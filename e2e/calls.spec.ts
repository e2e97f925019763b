/** What every call to a model promises: it reads its picture at once, harms no other call, and can be aborted. */
import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';
import { photo } from '../scripts/testing/photos';
import { inEachWorker } from './support/workers';

test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/calls.ts'));

test('a picture is read at the call, whatever becomes of it afterwards', async ({ page }) => {
  const found = await page.evaluate(() => harness.readings());
  expect(Object.keys(found)).toHaveLength(4 * 3);
  for (const [what, { hurried, patient }] of Object.entries(found)) {
    expect(new Set(patient).size, what).toBe(3);
    expect(hurried, what).toEqual(patient);
  }
});

test('faces are looked for in the picture as it was at the call', async ({ page }) => {
  const { buffer } = await photo(page, 'oneFace', 320);
  const counts = await page.evaluate(
    async (bytes) => {
      const model = await harness.rung.loadModel('age', { backend: 'wasm' });
      const canvas = new OffscreenCanvas(320, 320);
      const context = canvas.getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      const first = model.predictFaces(canvas);
      context.fillRect(0, 0, 320, 320);
      return (await Promise.all([first, model.predictFaces(canvas)])).map(({ length }) => length);
    },
    [...buffer],
  );
  expect(counts).toEqual([1, 0]);
});

test('the try after a fault reads the picture of the call, too', async ({ page }) => {
  await inEachWorker(page, (index) => {
    addEventListener('message', (event) => {
      if (index > 0 || event.data.path?.[0] !== 'predict') return;
      event.stopImmediatePropagation();
      self.close();
    });
  });
  const found = await page.evaluate(async () => {
    const model = await harness.rung.loadModel('age', { backend: 'wasm' });
    const canvas = harness.drawBlots(2, 1);
    const read = async (picture) => (await model.predict(picture, { cropped: true })).score;
    const retried = read(canvas);
    canvas.getContext('2d').fillRect(0, 0, 64, 64);
    return { retried: await retried, drawn: await read(harness.drawBlots(2, 1)), later: await read(canvas) };
  });
  expect(found.retried).toBe(found.drawn);
  expect(found.retried).not.toBe(found.later);
});

test('a tainted picture, or anything else that cannot be sent, is refused and the worker lives', async ({ page }) => {
  const url = 'http://foreign.test/picture.png';
  await page.route(url, (route) => route.fulfill({ path: 'public/icons/icon-192.png' }));
  let workers = 0;
  page.on('worker', () => workers++);
  const found = await page.evaluate(async (address) => {
    const model = await harness.rung.loadModel('age', { backend: 'wasm' });
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    const [clean, tainted] = [harness.drawBlots(1, 1), harness.drawBlots(1, 1)];
    tainted.getContext('2d').drawImage(image, 0, 0);
    const calls = [
      model.predict(tainted),
      model.explain(image),
      model.track().next(await createImageBitmap(image)),
      model.predict(clean, { cropped: () => true }),
      model.predict(clean, { cropped: true }),
    ];
    return Promise.all(calls.map(harness.refusal));
  }, url);
  const foreign = expect.stringMatching(/^bad-input: .*another site.*crossOrigin/);
  expect(found).toEqual([foreign, foreign, foreign, expect.stringMatching(/^bad-input: /), 'no refusal']);
  expect(workers).toBe(1);
});

for (const when of ['before', 'during']) {
  test(`every long call rejects with the reason of a signal aborted ${when} it, and leaks no model`, async ({
    page,
  }) => {
    const { reasons, tensors, score } = await page.evaluate((each) => harness.abortAll(each), when);
    expect(Object.keys(reasons)).toHaveLength(9);
    for (const [call, reason] of Object.entries(reasons)) expect(reason, call).toBe('enough');
    expect(tensors[1]).toBe(tensors[0]);
    expect(score).toBeGreaterThan(1.5);
  });
}

test('a model whose loading is aborted while the worker opens it is freed', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const model = await harness.train({ samples: 9 });
    const [file, stop] = [await model.save(), new AbortController()];
    const { postMessage } = Worker.prototype;
    const closed = new Promise((resolve) => {
      Worker.prototype.postMessage = function (message, ...rest) {
        postMessage.call(this, message, ...rest);
        if (message.path?.[0] === 'open') stop.abort('enough');
        if (message.path?.[0] === 'close') resolve();
      };
    });
    const reason = await harness.rung.loadModel(file, { backend: 'wasm', signal: stop.signal }).catch((why) => why);
    if (reason === 'enough') await closed;
    return { reason: String(reason), tensors: await harness.rung.tensorCount('wasm') };
  });
  expect(found).toEqual({ reason: 'enough', tensors: 50 });
});

test('an abort does not wait for a download that hangs, and ends that of a backbone', async ({ page }) => {
  await page.route('**/hangs.*', () => page.evaluate(() => stopper.abort('enough')));
  const abort = (call) =>
    page.evaluate((name) => {
      const { signal } = (globalThis.stopper = new AbortController());
      const source = name === 'loadModel' ? '/hangs.rung' : { hub: `${location.origin}/hangs.safetensors` };
      return harness.rung[name](source, { signal }).catch((reason) => reason);
    }, call);
  expect(await abort('importBackbone')).toBe('enough');
  await expect.poll(() => page.workers()).toHaveLength(0);
  expect(await abort('loadModel')).toBe('enough');
});

test('a run that is aborted hands over no quick model afterwards', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const stop = new AbortController();
    const { postMessage } = Worker.prototype;
    let handed = 0;
    const settled = new Promise((resolve) => {
      Worker.prototype.postMessage = function (message, ...rest) {
        postMessage.call(this, message, ...rest);
        if (message.path?.[0] === 'open') stop.abort('enough');
        if (message.path?.[0] === 'close') resolve();
      };
      const onQuickModel = () => resolve(handed++);
      harness.train({ effort: 'standard', signal: stop.signal, onQuickModel }).catch(() => undefined);
    });
    await settled;
    return { handed, tensors: await harness.rung.tensorCount('wasm') };
  });
  expect(found).toEqual({ handed: 0, tensors: 0 });
});
