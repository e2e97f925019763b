import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';

test.describe('train', () => {
  test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/library.ts'));

  test('standard reports its way, hands over the quick model first, and says which stage it kept', async ({ page }) => {
    const found = await page.evaluate(async () => {
      const progress = [];
      let quick;
      const model = await harness.train({
        samples: 45,
        effort: 'standard',
        onProgress: (each) => progress.push(each),
        onQuickModel: (each) => (quick = each),
      });
      return {
        progress,
        report: model.report,
        details: model.details,
        changed: await harness.changedLayers(model),
        quickChanged: await harness.changedLayers(quick),
        scores: await harness.scores(model),
      };
    });
    // No part errs on blots, so the tuned one may be left out. long-runs.spec.ts has a set on which fine-tuning must win.
    const { stage, method, figures, counts, notes } = found.report;
    expect({
      method,
      counted: figures.count,
      judged: found.details.scores.filter(({ judged }) => judged).length,
      changed: found.changed.length,
      lost: notes.some(({ message }) => message.startsWith('Fine-tuning added nothing')),
    }).toEqual(
      {
        'fine-tuned': { method: 'hold-out', counted: 9, judged: 9, changed: 58, lost: false },
        quick: { method: 'cross-validation', counted: 45, judged: 45, changed: 0, lost: true },
      }[stage],
    );
    expect(counts).toEqual([15, 15, 15]);
    expect(found.quickChanged).toEqual([]);
    expect(found.report.curve.map(({ epoch }) => epoch)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    for (const i of [0, 1, 3, 4]) expect(found.scores[i + 1]).toBeGreaterThan(found.scores[i] + 0.2);
    expect(found.report.figures.mae).toBeLessThan(0.3);
    expect([...new Set(found.progress.map(({ stage }) => stage))]).toEqual([
      'loading',
      'features',
      'head',
      'fine-tuning',
      'calibrating',
    ]);
    const fractions = found.progress.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  test('thorough trains for longer', async ({ page }) => {
    const report = await page.evaluate(async () => (await harness.train({ samples: 21, effort: 'thorough' })).report);
    expect(report.curve).toHaveLength(16);
    expect(report.curve.at(-1).training).toBeLessThan(report.curve[1].training);
  });

  test('a seed repeats a run, and another seed does not', async ({ page }) => {
    const [first, again, other] = await page.evaluate(async () => {
      const runs = [];
      for (const seed of [1, 1, 2]) runs.push((await harness.train({ seed })).details.scores);
      return runs;
    });
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test('every metric learns the order', async ({ page }) => {
    const metrics = [
      'accuracy',
      'mse',
      'qwk',
      'macro-mae',
      { within: 1 },
      {
        costs: [
          [0, 1, 2],
          [3, 0, 1],
          [6, 3, 0],
        ],
      },
    ];
    for (const metric of metrics) {
      const scores = await page.evaluate(
        async (each) => harness.scores(await harness.train({ metric: each, workspace: 'metrics' }), 3),
        metric,
      );
      expect(scores[1] - scores[0], JSON.stringify(metric)).toBeGreaterThan(0.2);
      expect(scores[2] - scores[1], JSON.stringify(metric)).toBeGreaterThan(0.2);
    }
  });

  test('two pictures a level make a model, with a warning, in the shape of the pictures', async ({ page }) => {
    const found = await page.evaluate(async () => {
      const model = await harness.train({
        samples: await harness.blots(6, { width: 200, height: 90 }),
        effort: 'standard',
      });
      return { input: model.input, notes: model.report.notes, scores: await harness.scores(model, 3) };
    });
    expect(found.input).toEqual({ width: 96, height: 48 });
    // Six pictures cannot show that a model beats a guess.
    expect(found.notes.map(({ kind }) => kind)).toEqual(['guess', 'few-pictures', 'fine-tuning']);
    expect(found.scores[2]).toBeGreaterThan(found.scores[0] + 0.5);
  });

  test('labels that only a subject predicts earn no good figure, and one burst a level is called optimistic', async ({
    page,
  }) => {
    const [apart, mixed, bursts] = await page.evaluate(async () => {
      // Each subject is one picture, nudged four ways, under a label that has nothing to do with it.
      const samples = [];
      for (let i = 0; i < 96; i++) {
        const canvas = harness.drawBlots(1, i >> 2);
        canvas.getContext('2d').fillRect(i % 4, 0, 1, 1);
        samples.push({ name: `${i}`, level: (i >> 2) % 3, subject: `${i >> 2}`, image: await harness.toBlob(canvas) });
      }
      const report = async (list) => (await harness.train({ samples: list, workspace: 'subjects' })).report;
      return [
        await report(samples),
        await report(samples.map(({ subject, ...rest }) => rest)),
        await report(samples.slice(0, 12)),
      ];
    });
    // Where a subject cannot be kept on one side, its pictures vouch for each other.
    expect(bursts.figures.accuracy).toBeGreaterThan(0.85);
    for (const { figures } of [apart, mixed]) expect(figures.accuracy).toBeLessThan(0.6);
    expect(apart.notes.map(({ kind }) => kind)).not.toContain('scenes');
    expect(mixed.notes).toContainEqual({
      kind: 'scenes',
      message: expect.stringMatching(/^96 pictures look like 24 /),
    });
    expect(bursts.method).toBe('optimistic');
    expect(bursts.notes).toContainEqual({ kind: 'optimistic', message: expect.stringMatching(/more bursts/) });
  });

  test('test pictures are scored and change nothing, and a second run computes only new pictures', async ({ page }) => {
    const found = await page.evaluate(async () => {
      const samples = await harness.blots(30);
      const wrong = (await harness.blots(9, { from: 300 })).map((sample) => ({
        ...sample,
        level: 2 - sample.level,
        split: 'test',
      }));
      const [plain, tested] = [
        await harness.train({ samples, workspace: 'w' }),
        await harness.train({ samples: [...samples, ...wrong], workspace: 'w' }),
      ];
      await harness.rung.clearWorkspace('w');
      const cleared = await harness.train({ samples, workspace: 'w' });
      return {
        computed: [plain, tested, cleared].map(({ details }) => details.computed),
        test: tested.report.test,
        scores: [await harness.scores(plain), await harness.scores(tested)],
      };
    });
    expect(found.computed).toEqual([30, 9, 30]);
    expect(found.test.figures.count).toBe(9);
    expect(found.test.figures.mae).toBeGreaterThan(1);
    found.scores[0].forEach((score, i) => expect(found.scores[1][i]).toBeCloseTo(score, 1));
  });

  test('an abort rejects with its reason, and the same call then resumes to the same model', async ({ page }) => {
    const found = await page.evaluate(async () => {
      const options = { samples: 21, effort: 'standard' };
      const whole = await harness.train(options);
      const stop = new AbortController();
      const reason = await harness
        .train({
          ...options,
          workspace: 'r',
          signal: stop.signal,
          onProgress: ({ curve }) => curve.length > 3 && stop.abort('enough'),
        })
        .catch((error) => error);
      const steps = [];
      const resumed = await harness.train({
        ...options,
        workspace: 'r',
        onProgress: ({ stage, curve }) => stage === 'fine-tuning' && steps.push(curve.length),
      });
      return {
        reason,
        firstSeen: steps[0],
        curves: [whole.report.curve, resumed.report.curve],
        scores: [await harness.scores(whole), await harness.scores(resumed)],
      };
    });
    expect(found.reason).toBe('enough');
    expect(found.firstSeen).toBeGreaterThan(3);
    expect(found.curves[1]).toEqual(found.curves[0]);
    expect(found.scores[1]).toEqual(found.scores[0]);
  });

  test('a file that is no picture is listed, and the rest goes on', async ({ page }) => {
    const details = await page.evaluate(async () => {
      const samples = [{ name: 'notes.png', level: 0, image: new Blob(['hello']) }, ...(await harness.blots(9))];
      return (await harness.train({ samples })).details;
    });
    expect(details.problems).toEqual([{ file: 'notes.png', message: expect.stringContaining('notes.png') }]);
    expect(details.scores.map(Boolean)).toEqual([false, ...new Array(9).fill(true)]);
  });

  test('bad orders are refused with the cause', async ({ page }) => {
    const refusals = await page.evaluate(async () => {
      const samples = await harness.blots(6);
      const orders = [
        { scale: { levels: [{ label: 'only' }] } },
        { samples: samples.filter(({ level }) => level === 1) },
        { samples: samples.map((sample) => ({ ...sample, image: new Blob(['x']) })) },
        { samples: [...samples, { ...samples[0], name: 'odd.png', level: 7 }] },
        {
          metric: {
            costs: [
              [0, 2, 1],
              [1, 0, 1],
              [2, 1, 0],
            ],
          },
        },
        { samples: new Array(100_001).fill(samples[0]) },
        { scale: { levels: new Array(257).fill({ label: '' }) } },
        { backend: 'cuda' },
      ];
      return Promise.all(orders.map((order) => harness.refusal(harness.train({ samples, ...order }))));
    });
    const expected = [
      /^bad-input: .*at least two levels/,
      /^bad-input: .*at least two levels, and has pictures of 1/,
      /^bad-input: .*6 could not be used.*0\.png/,
      /^bad-input: odd\.png has the level 7/,
      /^bad-input: The cost matrix is invalid: costs\[0\]\[2\]/,
      /^limit: .*limit is 100,000/,
      /^limit: .*limit is 256/,
      /^bad-input: "cuda" is no back end/,
    ];
    expect(refusals).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});

test.describe('the pipeline', () => {
  test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/pipeline.ts'));

  test('training and predicting leave the tensor count where it was, and both back ends agree', async ({ page }) => {
    const runs = [];
    for (const backend of ['wasm', 'webgl']) runs.push(await page.evaluate((name) => harness.run(name), backend));
    expect(runs.map(({ leaked, report }) => [leaked, report.curve.length])).toEqual([
      [0, 3],
      [0, 3],
    ]);
    runs[0].scores.forEach((score, i) => expect(Math.abs(runs[1].scores[i] - score)).toBeLessThan(0.1));
  });

  test('a loss that turns NaN ends in the last good model and a message', async ({ page }) => {
    const late = await page.evaluate(() => harness.run('wasm', { epochs: 4 }, 1));
    const early = await page.evaluate(() => harness.run('wasm', { rate: 1e30 }));
    expect([late, early].map(({ report }) => report.curve.length)).toEqual([2, 1]);
    expect(early.report.stage).toBe('quick');
    for (const { report, scores, leaked } of [late, early]) {
      expect(report.notes).toContainEqual({ kind: 'diverged', message: expect.stringContaining('last good model') });
      expect(scores[1]).toBeGreaterThan(scores[0] + 1);
      expect(leaked).toBe(0);
    }
  });
});

test('a run keeps the screen on, again once the page is back, and lets go however it ends', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const found = await page.evaluate(async () => {
    let log = [];
    const show = (visibilityState) => {
      Object.defineProperty(document, 'visibilityState', { value: visibilityState, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    const logOf = async (work) => {
      log = [];
      log.push(await harness.refusal(work()));
      show('visible');
      return log;
    };
    const samples = await harness.blots(6);
    navigator.wakeLock.request = async (type) => (log.push(type), { release: async () => log.push('released') });
    const away = await logOf(() => {
      const run = harness.train({ samples });
      for (const state of ['hidden', 'visible']) show(state);
      return run;
    });
    const failed = await logOf(() => harness.train({ samples, base: new Blob(['no model']) }));
    navigator.wakeLock.request = () => Promise.reject(new DOMException('The battery is low', 'NotAllowedError'));
    const denied = await logOf(() => harness.train({ samples }));
    delete Navigator.prototype.wakeLock;
    return { away, failed, denied, absent: await logOf(() => harness.train({ samples })) };
  });
  expect(found).toEqual({
    away: ['screen', 'screen', 'released', 'released', 'no refusal'],
    failed: ['screen', 'released', expect.stringMatching(/^bad-input/)],
    denied: ['no refusal'],
    absent: ['no refusal'],
  });
  expect(errors).toEqual([]);
});
