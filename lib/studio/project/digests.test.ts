import { expect, test } from 'vitest';
import { runReport } from '../report';
import { setOnItems } from './changes';
import { changesSince, hasScaleOf, isTestOutOfDate } from './digests';
import { renameLevel, reverseLevels } from './levels';
import { rate } from './ratings';
import { edited, projectOn, resultsOn } from './testing/contents';

const contents = projectOn(['0-9', '10-19'], '0-9@3', '10-19', { said: '10-19', split: 'test' }, '');
const results = resultsOn(contents);
const set = (id, fields) => () => setOnItems([id], fields);
const give = (id, levelId, value?) => (now) => rate(now, [id], { levelId, value });

test.each([
  ['nothing', () => ({}), 0, 0, false],
  ['a renamed level', (now) => renameLevel(now, '0-9', 'children'), 0, 0, false],
  ['another label', give(1, '0-9'), 1, 0, false],
  ['another exact number', give(0, '0-9', 4), 1, 0, false],
  ['a first label', give(3, '0-9'), 1, 0, false],
  ['a removed picture', set(0, { removed: true }), 1, 0, false],
  ['a subject', set(0, { subject: 's' }), 0, 1, false],
  ['a move to the test set', set(1, { split: 'test' }), 1, 0, true],
  ['a test picture’s label', give(2, '0-9'), 0, 0, true],
  ['a test picture’s number', give(2, '10-19', 12), 0, 0, true],
])('what %s puts out of date', (_, edit, labels, others, isTestStale) => {
  const now = edited(contents, edit);
  expect([changesSince(results, now), isTestOutOfDate(results.run, now)]).toEqual([{ labels, others }, isTestStale]);
});

test('a run knows whether the scale is still its own', () => {
  const edits = [
    () => ({}),
    reverseLevels,
    (now) => renameLevel(now, '0-9', 'few'),
    () => ({ project: { unit: 'mm' } }),
  ];
  expect(edits.map((edit) => hasScaleOf(edited(contents, edit).project, results.run))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test('an adapted model’s report has none of its base’s settings', async () => {
  const { run } = results;
  const adapted = { before: run.report, gain: { low: 0, high: 1 }, groups: 2 };
  const own = { ...results, run: { ...run, adaptedFrom: 'age', report: { ...run.report, adapted } } };
  const [trained, text] = await Promise.all(
    [results, own].map(async (each) => (await runReport(each, contents)).text()),
  );
  expect([trained, text].map((each) => /Effort|fine-tuned/.test(each))).toEqual([true, false]);
  expect(text).toMatch(/was adapted without it[^]*Adapted from/);
});

test('a report leaves out test figures that are out of date, and says so', async () => {
  const report = async (now) => (await runReport(results, now)).text();
  expect(await report(contents)).toMatch(/<h2>[^<]*test/i);
  const stale = await report(edited(contents, give(2, '0-9')));
  expect([/<h2>[^<]*test/i.test(stale), stale.includes('out of date')]).toEqual([false, true]);
});
