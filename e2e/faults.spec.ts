import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';
import { inEachWorker, nameRenderer } from './support/workers';

/** Loses the context at the first picture, whose texture is the first with three channels. */
function loseEveryContext() {
  const { texStorage3D } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.texStorage3D = function (...parameters) {
    if (parameters[2] === this.RGB32F) this.getExtension('WEBGL_lose_context')?.loseContext();
    texStorage3D.apply(this, parameters);
  };
}

test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/library.ts'));

test('a worker that dies is replaced, and the run goes on from its checkpoint', async ({ page }) => {
  await inEachWorker(page, (index) => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      postMessage.call(this, message, ...rest);
      if (index === 0 && message?.checkpoint?.curve.length === 4) self.close();
    };
  });
  const found = await page.evaluate(async () => {
    const seen = [];
    const broken = await harness.train({
      samples: 21,
      effort: 'standard',
      onProgress: ({ stage, curve }) => seen.push(stage === 'fine-tuning' ? curve.length : stage),
    });
    const whole = await harness.train({ samples: 21, effort: 'standard' });
    return {
      afterRestart: seen.slice(seen.lastIndexOf('loading')),
      restarted: seen.lastIndexOf('loading') > seen.indexOf(1),
      curves: [broken.report.curve, whole.report.curve],
    };
  });
  expect(found.restarted).toBe(true);
  expect(found.afterRestart.find(Number.isInteger)).toBeGreaterThanOrEqual(4);
  expect(found.curves[0]).toEqual(found.curves[1]);
});

test('a model opens itself again when its worker dies', async ({ page }) => {
  await page.evaluate(async () => {
    globalThis.model = await harness.train();
    globalThis.before = await harness.scores(model);
  });
  const [worker] = page.workers().slice(-1);
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(() => self.close()))]);
  expect(await page.evaluate(() => harness.scores(model))).toEqual(await page.evaluate(() => before));
});

test('when WebGL keeps losing its context, auto ends on WASM and webgl rejects', async ({ page }) => {
  await inEachWorker(page, nameRenderer);
  await inEachWorker(page, loseEveryContext);
  const found = await page.evaluate(async () => {
    const tried = [];
    const model = await harness.train({
      samples: 9,
      backend: 'auto',
      onProgress: ({ backend }) => tried.push(backend),
    });
    return {
      tried: [...new Set(tried)],
      scores: await harness.scores(model, 3),
      named: await harness.refusal(harness.train({ samples: 9, backend: 'webgl' })),
    };
  });
  expect(found.tried).toEqual(['webgl', 'wasm']);
  expect(found.scores[2]).toBeGreaterThan(found.scores[0] + 1);
  expect(found.named).toMatch(/^backend: The webgl back end kept failing/);
});

test('where a lack of memory shows as a lost context, as in ANGLE, the batch is halved', async ({ page }) => {
  await inEachWorker(page, () => {
    const { texStorage3D } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texStorage3D = function (...parameters) {
      if (parameters[3] * parameters[4] * parameters[5] > 300_000)
        this.getExtension('WEBGL_lose_context')?.loseContext();
      texStorage3D.apply(this, parameters);
    };
  });
  expect(await page.evaluate(async () => (await harness.train({ samples: 9, backend: 'webgl' })).backend)).toBe(
    'webgl',
  );
});

test('a driver whose reads through a buffer are wrong fails the self-test', async ({ page }) => {
  await inEachWorker(page, nameRenderer);
  await inEachWorker(page, () => {
    WebGL2RenderingContext.prototype.getBufferSubData = (_, __, values) => values.fill(0.5);
  });
  const found = await page.evaluate(async () => ({
    named: await harness.refusal(harness.train({ samples: 9, backend: 'webgl' })),
    auto: (await harness.train({ samples: 9, backend: 'auto' })).backend,
  }));
  expect(found).toEqual({ named: expect.stringMatching(/^backend: .*self-test/), auto: 'wasm' });
});

test('when GPU memory runs out, the run goes on with a smaller batch', async ({ page }) => {
  await inEachWorker(page, () => {
    const { texStorage3D, getError } = WebGL2RenderingContext.prototype;
    let exhausted = false;
    WebGL2RenderingContext.prototype.texStorage3D = function (...parameters) {
      // The largest map of 16 pictures at 64² takes 393,216 texels.
      exhausted ||= parameters[3] * parameters[4] * parameters[5] > 300_000;
      texStorage3D.apply(this, parameters);
    };
    WebGL2RenderingContext.prototype.getError = function () {
      return exhausted ? this.OUT_OF_MEMORY : getError.call(this);
    };
  });
  const found = await page.evaluate(async () => {
    const stages = [];
    const model = await harness.train({
      samples: 9,
      backend: 'webgl',
      onProgress: ({ stage }) => stage !== stages.at(-1) && stages.push(stage),
    });
    return { stages, backend: model.backend, mae: model.report.figures.mae };
  });
  expect(found.stages).toEqual(['loading', 'features', 'loading', 'features', 'head', 'calibrating']);
  expect(found.backend).toBe('webgl');
  expect(found.mae).toBeLessThan(0.5);
});

for (const [cause, sabotage] of [
  [
    'no WebGL 2',
    () => {
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (kind, options) {
        return kind === '2d' ? getContext.call(this, kind, options) : null;
      };
    },
  ],
  [
    'only 16-bit floats',
    () => {
      const { getExtension } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getExtension = function (name) {
        return name === 'EXT_color_buffer_float' ? null : getExtension.call(this, name);
      };
    },
  ],
] as const) {
  test(`with ${cause}, auto runs on WASM and says why, and webgl rejects`, async ({ page }) => {
    await inEachWorker(page, sabotage);
    const found = await page.evaluate(async () => {
      const model = await harness.train({ samples: 9, backend: 'auto' });
      return {
        backend: model.backend,
        note: model.backendNote,
        scores: await harness.scores(model, 3),
        named: await harness.refusal(harness.train({ backend: 'webgl' })),
      };
    });
    expect(found).toMatchObject({
      backend: 'wasm',
      note: expect.stringContaining(cause),
      named: expect.stringMatching(/^backend: /),
    });
    expect(found.scores[2]).toBeGreaterThan(found.scores[0] + 1);
  });
}

test('a run goes on, and says so, when its workspace cannot be written', async ({ page }) => {
  await inEachWorker(page, () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full', 'QuotaExceededError');
    };
  });
  const notes = await page.evaluate(async () => (await harness.train({ samples: 9, workspace: 'full' })).report.notes);
  expect(notes).toContainEqual({ kind: 'storage', message: expect.stringContaining('QuotaExceededError') });
});

test('a model download that is cut, corrupt or missing is an error, and the next try works', async ({ page }) => {
  const whole = readFileSync('public/models/age.rung');
  const load = () => page.evaluate(() => harness.refusal(harness.rung.loadModel('age', { backend: 'wasm' })));
  for (const [answer, expected] of [
    [(route) => route.abort('connectionreset'), /^download: Cannot download http.*age\.rung/],
    [(route) => route.fulfill({ status: 404 }), /^download: .*age\.rung: the server answered 404/],
    [(route) => route.fulfill({ body: whole.subarray(0, 1_000_000) }), /^bad-input: http.*age\.rung is damaged/],
    [
      (route) => route.fulfill({ body: Buffer.from(whole).fill(7, 2_000_000, 2_000_004) }),
      /^bad-input: .*cannot be unpacked/,
    ],
  ]) {
    await page.route('**/age.rung', answer);
    expect(await load()).toMatch(expected);
    await page.unroute('**/age.rung');
  }
  expect(await load()).toBe('no refusal');
});

test('assets that are not where configure says are named', async ({ page }) => {
  const refusal = await page.evaluate(() => {
    harness.rung.configure({ assets: '/elsewhere' });
    return harness.refusal(harness.train());
  });
  expect(refusal).toMatch(/^download: Cannot start http.*\/elsewhere\/sdk\/worker\.js/);
});
