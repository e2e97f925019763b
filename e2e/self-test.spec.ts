/** Devices and browsers that give wrong numbers without an error. The tests make them so, from outside the product. */
import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';
import { inEachWorker, nameRenderer } from './support/workers';

test.describe('the kernels', () => {
  test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/self-test.ts'));

  for (const backend of ['wasm', 'webgl']) {
    test(`pass with room to spare, on ${backend}`, async ({ page }) => {
      const { errors, leaked } = await page.evaluate((name) => harness.honestErrors(name), backend);
      expect(Object.keys(errors)).toHaveLength(12);
      for (const [kernel, error] of Object.entries(errors)) expect(error, kernel).toBeLessThan(5e-5);
      expect(leaked).toBe(0);
    });
  }

  const EVERY_VARIANT = [1, 2, 12, 16].flatMap((pictures) => [false, true].map((folded) => ({ pictures, folded })));
  const BATCH = [{ pictures: 16, folded: false }];
  for (const [wrong, change, variants, calls] of [
    ['is 1% off in its last output, in any variant', '1.01 * $', EVERY_VARIANT, 1 + 14 * 8 - 1],
    ['gives NaN in one channel', 'vec4($.xyz, intBitsToFloat(0x7fc00000 + int(gl_FragCoord.x)))', BATCH, 15],
    ['does not compile', 'unknown', BATCH, 15],
  ] as const) {
    test(`none runs whose shader ${wrong}`, async ({ page }) => {
      const faults = await page.evaluate((all) => harness.faultsOfWrongShaders(...all), [change, variants]);
      expect(Object.keys(faults)).toHaveLength(calls);
      const cause = change === 'unknown' ? 'does not compile' : 'wrong numbers';
      const missed = Object.entries(faults).filter(([, fault]) => !RegExp(`^self-test: .*${cause}`).test(fault));
      expect(missed).toEqual([]);
    });
  }

  test('a GPU that rounds to float16 is found out at the start', async ({ page }) => {
    const rounded = 'vec4(unpackHalf2x16(packHalf2x16($.xy)), unpackHalf2x16(packHalf2x16($.zw)))';
    const faults = await page.evaluate((change) => harness.faultsOfWrongShaders(change, []), rounded);
    expect(faults).toEqual({ 'globalAveragePool, at the start': expect.stringMatching(/^self-test: /) });
  });
});

/** For `inEachWorker`: the shaders that match all the patterns give half of their first output. */
function spoilShaders(_: number, patterns: string[]) {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    const wrong = `${source.replace('void main()', 'void honest()')}\nvoid main() { honest(); result[0] *= .5; }`;
    shaderSource.call(this, shader, patterns.every((pattern) => source.includes(pattern)) ? wrong : source);
  };
}

/** For `inEachWorker`: what a browser does to the pixels that are read from a canvas. */
function alterCanvases(_: number, how: 'random bytes' | 'white' | 'faint noise') {
  const { getImageData } = OffscreenCanvasRenderingContext2D.prototype;
  OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...area) {
    const pixels = getImageData.apply(this, area);
    const noise = (i) => (Math.imul(i + 1, 0x9e3779b1) >>> 24) as number;
    const altered = (value, i) => ({ 'random bytes': noise(i), white: 255 })[how] ?? value + (noise(i) % 2 ? 3 : -3);
    pixels.data.set(pixels.data.map(altered));
    return pixels;
  };
}

test.describe('the library', () => {
  test.beforeEach(async ({ page }) => {
    await openHarness(page, 'e2e/harness/library.ts');
    await inEachWorker(page, nameRenderer);
  });

  const GAVE_WAY = (kernel) => RegExp(`^WebGL failed its self-test .*${kernel}.*, so this runs on the CPU`);
  const REFUSED = (kernel) => RegExp(`^backend: Cannot use WebGL: .*self-test .*${kernel}.*Choose "auto" or "wasm"`);

  for (const [variant, outputs, atLoad] of [
    ['one picture', 'result[1];', 'wasm'],
    ['a mirrored pair', 'result[2];', 'webgl'],
  ]) {
    test(`with a wrong shader for ${variant}, auto answers rightly on WASM, and webgl refuses`, async ({ page }) => {
      await inEachWorker(page, spoilShaders, ['kept', outputs]);
      const found = await page.evaluate(async () => {
        const read = async (backend) => {
          const model = await harness.rung.loadModel('age', { backend });
          const atLoad = model.backend;
          const { score } = await model.predict(harness.drawBlots(1, 1), { cropped: true });
          return { atLoad, score, backend: model.backend, note: model.backendNote };
        };
        return { named: await harness.refusal(read('webgl')), auto: await read('auto'), wasm: await read('wasm') };
      });
      const note = expect.stringMatching(GAVE_WAY('pointwise'));
      expect(found.auto).toEqual({ atLoad, score: found.wasm.score, backend: 'wasm', note });
      expect(found.wasm.note).toBeUndefined();
      expect(found.named).toMatch(REFUSED('pointwise'));
    });
  }

  for (const [what, patterns, kernel, effort] of [
    ['batches', ['kept', 'result[8];'], 'pointwise', 'quick'],
    ['a gradient', ['outerProduct'], 'pointwiseAdamStep', 'standard'],
  ] as const) {
    test(`with a wrong shader for ${what}, a run under auto is WASM's and says so`, async ({ page }) => {
      await inEachWorker(page, spoilShaders, patterns);
      const found = await page.evaluate(async (effort) => {
        const options = { samples: 21, effort, onQuickModel: () => undefined };
        const [auto, wasm] = [await harness.train({ ...options, backend: 'auto' }), await harness.train(options)];
        return {
          backend: auto.backend,
          notes: [auto.backendNote, auto.report.notes.find(({ kind }) => kind === 'backend')?.message],
          scores: [await harness.scores(auto), await harness.scores(wasm)],
          named: await harness.refusal(harness.train({ ...options, backend: 'webgl' })),
        };
      }, effort);
      expect(found.backend).toBe('wasm');
      expect(found.notes).toEqual(new Array(2).fill(expect.stringMatching(GAVE_WAY(kernel))));
      expect(found.scores[0]).toEqual(found.scores[1]);
      expect(found.named).toMatch(REFUSED(kernel));
    });
  }

  for (const [routine, when] of [
    ['depthwise', 'before any run'],
    ['adam', 'before a fine-tuning'],
  ]) {
    test(`a wrong ${routine} in WASM is refused ${when}`, async ({ page }) => {
      await inEachWorker(
        page,
        (_, name) => {
          const { instantiate } = WebAssembly;
          WebAssembly.instantiate = async (bytes) => {
            const { exports } = (await instantiate(bytes)).instance;
            return { instance: { exports: { ...exports, [name]: () => undefined } } };
          };
        },
        routine,
      );
      const [quick, standard] = await page.evaluate(async () => [
        await harness.refusal(harness.train({ samples: 21 })),
        await harness.refusal(harness.train({ samples: 21, effort: 'standard' })),
      ]);
      expect(standard).toMatch(/^backend: WASM failed its self-test/);
      expect(quick).toBe(routine === 'adam' ? 'no refusal' : standard);
    });
  }

  for (const how of ['random bytes', 'white'] as const) {
    test(`a browser that reads a canvas as ${how} is refused, with the cause and the way out`, async ({ page }) => {
      await inEachWorker(page, alterCanvases, how);
      // Firefox scrambles what WebGL reads back as well.
      await inEachWorker(page, spoilShaders, ['result']);
      const refusals = await page.evaluate(async () => {
        const calls = ['auto', 'webgl', 'wasm'].map((backend) => harness.rung.loadModel('age', { backend }));
        const samples = harness.blots(1).then(([{ image }]) => harness.rung.countFaces([image]));
        return Promise.all([...calls, samples, harness.train({ samples: 6 })].map(harness.refusal));
      });
      const cause = /^backend: This browser scrambles .*canvas data.*privacy\.resistFingerprinting/;
      expect(refusals).toEqual(new Array(5).fill(expect.stringMatching(cause)));
    });
  }

  test('a browser that adds faint noise goes on working', async ({ page }) => {
    await inEachWorker(page, alterCanvases, 'faint noise');
    const scores = await page.evaluate(async () => harness.scores(await harness.train(), 3));
    for (const i of [0, 1]) expect(scores[i + 1]).toBeGreaterThan(scores[i] + 0.5);
  });
});

test('the studio makes no thumbnail of a scrambled canvas', async ({ page }) => {
  await openHarness(page, 'e2e/harness/thumbnails.ts');
  await inEachWorker(page, alterCanvases, 'random bytes');
  const refusals = await page.evaluate(async () => {
    const pictures = await harness.blots(2);
    const calls = [harness.preparePictures(pictures), harness.makeThumbnail(pictures[0].image, 'a.png')];
    return Promise.all(
      calls.map((call) =>
        call.then(
          () => 'made',
          ({ code, message }) => `${code}: ${message}`,
        ),
      ),
    );
  });
  expect(refusals).toEqual(new Array(2).fill(expect.stringMatching(/^backend: This browser scrambles/)));
});

test.describe('a renderer that is called "Apple GPU"', () => {
  /** For `inEachWorker`: a clock that moves only at a read-back, by `compile` for a new shader and `ms` a megabyte. */
  function setClock(_: number, { compile, ms }: { compile: number; ms: number }) {
    const { readPixels, useProgram } = WebGL2RenderingContext.prototype;
    const used = new Set();
    let now = 0;
    performance.now = () => now;
    WebGL2RenderingContext.prototype.useProgram = function (program) {
      if (used.size < used.add(program).size) now += compile;
      useProgram.call(this, program);
    };
    WebGL2RenderingContext.prototype.readPixels = function (...parameters) {
      now += (ms * 16 * parameters[2] * parameters[3]) / 1e6;
      readPixels.apply(this, parameters);
    };
  }

  for (const [kind, clock, backend, note] of [
    ['a GPU that is slow to compile', { compile: 3000, ms: 5 }, 'webgl', undefined],
    ['software', { compile: 0, ms: 200 }, 'wasm', expect.stringContaining('as if it had no GPU')],
  ] as const) {
    test(`gets ${backend} under auto if it has the speed of ${kind}`, async ({ page }) => {
      await openHarness(page, 'e2e/harness/library.ts');
      await inEachWorker(page, nameRenderer, 'Apple GPU');
      await inEachWorker(page, setClock, clock);
      const [auto, named] = await page.evaluate(async () => {
        const models = await Promise.all(
          ['auto', 'webgl'].map((backend) => harness.rung.loadModel('age', { backend })),
        );
        return models.map(({ backend, backendNote }) => ({ backend, note: backendNote }));
      });
      expect(auto).toEqual({ backend, note });
      expect(named.backend).toBe('webgl');
    });
  }
});

test('a run asks for the fast GPU, and a model does not', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await inEachWorker(page, () => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      if (kind === 'webgl2') new BroadcastChannel('asked').postMessage(options.powerPreference ?? 'default');
      return getContext.call(this, kind, options);
    };
  });
  await page.evaluate(async () => {
    globalThis.asked = [];
    globalThis.channel = Object.assign(new BroadcastChannel('asked'), { onmessage: ({ data }) => asked.push(data) });
    await harness.train({ samples: 6, backend: 'auto' });
  });
  await expect.poll(() => page.evaluate('asked')).toEqual(['high-performance', 'default']);
});
