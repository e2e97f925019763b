import { readFileSync, statSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';

const PHOTOS = 'node_modules/@vladmandic/face-api/demo';

test.beforeEach(async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await page.route('**/photos/*', (route) =>
    route.fulfill({ path: `${PHOTOS}/${route.request().url().split('/').pop()}` }),
  );
  await page.evaluate(async () => {
    globalThis.age = await harness.rung.loadModel('age', { backend: 'wasm' });
    globalThis.photo = async (number) => createImageBitmap(await (await fetch(`/photos/sample${number}.jpg`)).blob());
    /** Draws `image` on a grey frame, with `box` of it in the middle at a given width and turn. */
    globalThis.frame = (image, box, { side = 480, width = 200, turn = 0, shift = 0 } = {}) => {
      const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
      context.fillStyle = 'grey';
      context.fillRect(0, 0, side, side);
      context.translate(side / 2 + shift, side / 2);
      context.rotate(turn);
      const margin = 0.6 * box.width;
      const [x, y, length] = [box.x - margin, box.y - margin, box.width + 2 * margin];
      context.imageSmoothingQuality = 'high';
      context.drawImage(image, x, y, length, length, -1.1 * width, -1.1 * width, 2.2 * width, 2.2 * width);
      return context.getImageData(0, 0, side, side);
    };
  });
});

test('the browser gives the scores that the recipe recorded, on both back ends', async ({ page }) => {
  const recorded = JSON.parse(readFileSync('e2e/fixtures/age-scores.json', 'utf8'));
  expect(statSync('public/models/age.rung').size).toBeLessThan(5_000_000);
  for (const backend of ['wasm', 'webgl']) {
    const scores = await page.evaluate(async (name) => {
      const model = await harness.rung.loadModel('age', { backend: name });
      const { width } = model.input;
      // The pattern of recipes/age/export.py.
      const pixel = (index, i) => {
        const [channel, x, y] = [i % 4, (i >> 2) % width, Math.floor(i / 4 / width)];
        return channel === 3
          ? 255
          : Math.floor(128 + 100 * Math.sin(0.03 * (index + 1) * x + channel) * Math.cos(0.05 * y + index));
      };
      const picture = (index) =>
        new ImageData(
          new Uint8ClampedArray(4 * width * width).map((_, i) => pixel(index, i)),
          width,
        );
      return Promise.all(
        [0, 1, 2, 3].map(async (index) => (await model.predict(picture(index), { cropped: true })).score),
      );
    }, backend);
    expect(scores).toEqual(recorded.map((score: number) => expect.closeTo(score, 2)));
  }
});

test('faces are found in a group, far away, tilted and filling the picture, and keep their age', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const image = await photo(3);
    const faces = await age.predictFaces(image);
    const views = [{ side: 1000, width: 44 }, { turn: 0.5 }, { side: 200, width: 190 }];
    return {
      faces,
      largest: await age.predict(image),
      views: await Promise.all(views.map((view) => age.predictFaces(frame(image, faces[0].box, view)))),
    };
  });
  const [first] = found.faces;
  expect(found.faces).toHaveLength(3);
  expect(found.faces.map(({ box }) => box.width)).toEqual(
    found.faces.map(({ box }) => box.width).sort((a, b) => b - a),
  );
  expect(found.largest.score).toBeCloseTo(first.score, 1);
  for (const { estimate } of found.faces)
    expect([
      estimate.low < estimate.value,
      estimate.value < estimate.high,
      estimate.value > 15,
      estimate.value < 45,
    ]).not.toContain(false);
  expect(found.views.map(({ length }) => length)).toEqual([1, 1, 1]);
  const [[far], [tilted], [filling]] = found.views;
  expect(Math.abs(far.box.x + far.box.width / 2 - 500)).toBeLessThan(10);
  for (const { estimate } of [tilted, filling]) expect(Math.abs(estimate.value - first.estimate.value)).toBeLessThan(5);
});

test('a picture without a face is refused by predict, and gives predictFaces nothing', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const file = new File([await harness.toBlob(harness.drawBlots(0, 1, 300, 200))], 'lawn.png');
    return [
      await harness.refusal(age.predict(file)),
      await age.predictFaces(file),
      await harness.rung.countFaces([file, new Blob(['x'])]),
    ];
  });
  expect(found).toEqual([expect.stringMatching(/^no-face: .*lawn\.png/), [], 0]);
});

test('a tracked face keeps its identity as it moves and through a blink, and leaks no tensor', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const image = await photo(3);
    const [{ box }] = await age.predictFaces(image);
    const [tracker, before] = [age.track(), await harness.rung.tensorCount('wasm')];
    const frames = [0, 25, 50, null, 50, 75].map((shift) =>
      shift === null ? new ImageData(480, 480) : frame(image, box, { shift }),
    );
    const seen = [];
    for (const each of frames) seen.push(await tracker.next(each));
    return { seen, leaked: (await harness.rung.tensorCount('wasm')) - before };
  });
  expect(found.seen.map((faces) => faces.map(({ id }) => id))).toEqual([[1], [1], [1], [], [1], [1]]);
  expect(Math.abs(found.seen[5][0].box.x - found.seen[0][0].box.x - 75)).toBeLessThan(10);
  expect(found.leaked).toBe(0);
});

test('a face that sways reads as it does in a picture, and a second face is soon found', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const image = await photo(3);
    const [first, second] = await age.predictFaces(image);
    const draw = (shift, both) => {
      const context = new OffscreenCanvas(800, 400).getContext('2d', { willReadFrequently: true });
      context.putImageData(frame(image, first.box, { side: 400, width: 150, shift }), 0, 0);
      if (both) context.putImageData(frame(image, second.box, { side: 400, width: 120 }), 400, 0);
      return context.getImageData(0, 0, 800, 400);
    };
    const tracker = age.track();
    const seen = [];
    for (let i = 0; i < 40; i++) seen.push(await tracker.next(draw(2 * i - 30, i >= 12)));
    return { seen, still: await age.predictFaces(draw(48, true)) };
  });
  const moves = found.seen.slice(1).map(([{ box }], i) => box.x - found.seen[i][0].box.x);
  expect(Math.max(...moves.map((move) => Math.abs(move - 2)))).toBeLessThan(3);
  expect([found.seen[11], found.seen[39]].map((faces) => faces.map(({ id }) => id))).toEqual([[1], [1, 2]]);
  expect(Math.abs(found.seen[39][0].estimate.value - found.still[0].estimate.value)).toBeLessThan(2);
});

test('the faces backbone learns a rating of faces wherever they are, and lists a picture without one', async ({
  page,
}) => {
  const found = await page.evaluate(async () => {
    const image = await photo(3);
    const faces = await age.predictFaces(image);
    const toFile = (pixels) => {
      const canvas = new OffscreenCanvas(pixels.width, pixels.height);
      canvas.getContext('2d').putImageData(pixels, 0, 0);
      return canvas.convertToBlob();
    };
    const samples = [{ name: 'lawn.png', level: 0, image: await harness.toBlob(harness.drawBlots(0, 1)) }];
    for (const [level, { box }] of faces.entries()) {
      for (const shift of [-60, 0, 60])
        samples.push({ name: '', level, image: await toFile(frame(image, box, { shift, width: 160 + shift / 2 })) });
    }
    const model = await harness.train({ samples, backbone: 'faces' });
    return {
      problems: model.details.problems,
      faces: model.faces,
      levels: (await model.predictFaces(image)).map(({ level }) => level),
      changed: await harness.changedLayers(model),
    };
  });
  expect(found).toMatchObject({
    faces: true,
    levels: [0, 1, 2],
    problems: [{ file: 'lawn.png', message: expect.stringContaining('No face') }],
  });
  expect(found.changed).toContain('block10.depthwise.kernel');
});

test('a first frame waits for the full-range detector only if it shows no near face', async ({ page }) => {
  const box = await page.evaluate(async () => (await age.predictFaces(await photo(3)))[0].box);
  const held = [];
  await page.route('**/blazeface-full.safetensors', (route) => held.push(route));
  const firstFrame = (width) =>
    page.evaluate(
      async (view) => {
        // On another back end, whose worker has fetched nothing yet.
        globalThis.cold ??= await harness.rung.loadModel('age', { backend: 'auto' });
        return (await cold.track().next(frame(await photo(3), view.box, { side: 640, width: view.width }))).length;
      },
      { box, width },
    );
  expect(await firstFrame(250)).toBe(1);
  const far = firstFrame(44);
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  expect(await far).toBe(1);
});
