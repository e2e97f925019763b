import { expect, test } from 'vitest';
import { addBoxes, boxedPicturesOf, removeBoxedPicture, sourceOf, sourceParts } from './boxes';
import { setOnItems } from './changes';
import { changesSince } from './digests';
import { findDuplicates } from './duplicates';
import { itemsOf } from './labels';
import { planRun, runOf, scoresOf } from './plan';
import { readinessOf } from './readiness';
import { edited, labelsOf, projectOn } from './testing/contents';

const region = (x: number) => ({ x, y: 0.1, width: 0.2, height: 0.2 });
const whole = projectOn(['low', 'high'], 'low', 'high', 'high');
const [first, second, third] = whole.items.map(({ id }) => id);
const [low, high] = whole.project.levels.map(({ id }) => id);
const boxed = edited(
  whole,
  (now) =>
    addBoxes(now, first, [
      { region: region(0), levelId: high },
      { region: region(0.5), levelId: low },
    ]),
  (now) => addBoxes(now, second, [{ region: region(0), levelId: low }, { region: region(0.5) }]),
);
const complete = edited(boxed, () => setOnItems([first, second, third], { complete: true }));

test('boxes take the place of the pictures, whose labels come back when the boxes go', () => {
  expect(itemsOf(boxed).map(({ label }) => label?.level)).toEqual([1, 0, 0, undefined]);
  expect(findDuplicates(itemsOf(boxed))).toEqual([]);
  expect(sourceParts(sourceOf(itemsOf(boxed)[1]))).toEqual({ hash: whole.items[0].hash, region: region(0.5) });
  const without = edited(boxed, (now) =>
    setOnItems(
      itemsOf(now).map(({ id }) => id),
      { removed: true },
    ),
  );
  expect(labelsOf(without)).toBe(labelsOf(whole));
  expect(
    boxedPicturesOf(edited(boxed, (now) => removeBoxedPicture(now, first))).map(({ boxes }) => boxes.length),
  ).toEqual([2, 0]);
});

test('only a complete picture whose boxes all have labels teaches the finder', () => {
  expect(readinessOf(boxed).obstacle).toMatch(/complete/);
  expect(readinessOf(complete).obstacle).toBeUndefined();
  const { inputs, background } = planRun(complete);
  expect(inputs.map(({ partial }) => partial)).toEqual([undefined, undefined, true]);
  expect(background.map(({ hash }) => hash)).toEqual([whole.items[2].hash]);
});

test('a run is out of date once a box has moved, or a picture is no longer complete', () => {
  const plan = planRun(complete);
  const results = { run: runOf(plan, { report: {} }, 1), scores: scoresOf(plan, undefined) };
  const since = (id, fields) =>
    changesSince(
      results,
      edited(complete, () => setOnItems([id], fields)),
    );
  expect(changesSince(results, complete)).toEqual({ labels: 0, others: 0 });
  expect(since(plan.inputs[0].id, { region: region(0.1) })).toEqual({ labels: 1, others: 0 });
  expect(since(first, { complete: undefined })).toEqual({ labels: 0, others: 1 });
});
