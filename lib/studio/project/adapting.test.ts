import { expect, test } from 'vitest';
import { parseLevel } from '../../ordinal/basics';
import { startAdapting, stopAdapting, suitsAgeModel } from './adapting';
import { applyChange, invertChange } from './changes';
import { reverseLevels } from './levels';
import { planRun } from './plan';
import { rate } from './ratings';
import { readinessOf } from './readiness';
import { edited, idOf, labelsOf, oneEach } from './testing/contents';

const scale = { levels: ['0-9', '10-19', '20+'].map((label) => parseLevel(label)), unit: 'years' };
const start = (contents) => startAdapting(contents, { name: 'ages', scale });
const inUnit = (unit: string, ...labels: string[]) => edited(oneEach(...labels), () => ({ project: { unit } }));

test('a project adapts a model only while it has its scale, and pictures keep their numbers', () => {
  const after = edited(oneEach('4', '12', '15', '33'), start);
  expect([planRun(after).adapts?.name, labelsOf(after)]).toEqual(['ages', '0-9 (4), 10-19 (12), 10-19 (15), 20+ (33)']);
  expect(planRun(edited(after, reverseLevels)).adapts).toBeUndefined();
  expect(readinessOf({ ...after, items: after.items.slice(0, 1) }).obstacle).toBeUndefined();
  expect(readinessOf({ ...after, items: [] }).obstacle).toMatch(/Add or label a picture/);
});

test('a label by hand wins over the number that the picture had, and may have an exact one', () => {
  const old = (id, value?) => (now) => rate(now, [id], { levelId: idOf(now, '20+'), value });
  expect(labelsOf(edited(oneEach('4', '12'), start, old(0), old(1, 34)))).toBe('20+, 20+ (34)');
});

test('the project’s own scale comes back with its labels, also where the model had joined them', () => {
  const young = (now) => rate(now, [3], { levelId: idOf(now, '0-9'), value: 2 });
  const back = edited(oneEach('0-4', '10-12', '13-19', '20-30'), start, young, start, stopAdapting);
  expect([labelsOf(back), back.project.unit, back.project.adapts]).toEqual([
    '0-4, 10-12, 13-19, 0-4 (2)',
    undefined,
    undefined,
  ]);
});

test('starting and stopping are each undone whole', () => {
  const before = oneEach('4', '12');
  for (const [from, edit] of [
    [before, start],
    [edited(before, start), stopAdapting],
  ]) {
    const change = edit(from);
    expect(applyChange(applyChange(from, change), invertChange(from, change))).toEqual(from);
  }
});

test('labels that the scale cannot hold are refused', () => {
  expect(() => start(oneEach('young', 'old'))).toThrow(/0\.jpg is labelled "young"/);
  expect(() => start(inUnit('months', '4', '12'))).toThrow(/in months, and the model's in years/);
});

test('only numbers that could be ages suit the age model', () => {
  expect([oneEach('4', '40'), inUnit('years', '2', '6')].map(suitsAgeModel)).toEqual([true, true]);
  expect(
    [oneEach('1', '5'), oneEach('4', '400'), oneEach('a', 'b'), inUnit('kg', '4', '40')].map(suitsAgeModel),
  ).not.toContain(true);
});
