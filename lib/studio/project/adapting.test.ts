import { expect, test } from 'vitest';
import { parseLevel } from '../../ordinal/scale/ranges';
import { formerScaleOf, suitsAgeModel, takeFormerScale, takeScale } from './adapting';
import { applyChange, invertChange } from './changes';
import { adaptedBy } from './levels';
import { adaptOptionsOf, planRun } from './plan';
import { readinessOf } from './readiness';
import { contentsWith } from './testing/contents';
import type { Contents, FormerScale } from './types';

const levelOf = (label: string) => ({ ...parseLevel(label), label });
const scale = { levels: ['0-9', '10-19', '20+'].map(levelOf), unit: 'years' };

function labelled(labels: string[], unit?: string): Contents {
  const { project, pictures } = contentsWith(...labels.map((levelId) => ({ levelId })));
  const levels = labels.map((label) => ({ ...levelOf(label), id: label }));
  return { project: { ...project, levels, unit, adapts: { name: 'ages', scale } }, pictures };
}

test('a project adapts a model only while it has its scale, and pictures keep their numbers', () => {
  const before = labelled(['4', '12', '15', '33']);
  const change = takeScale(before, scale);
  const after = applyChange(before, change);
  expect([adaptedBy(before.project), planRun(after).adapts?.name]).toEqual([undefined, 'ages']);
  expect(planRun(after).samples.map(({ level, value }) => `${level} ${value}`)).toEqual([
    '0 4',
    '1 12',
    '1 15',
    '2 33',
  ]);
  expect(applyChange(after, invertChange(before, change))).toEqual(before);
  expect(readinessOf(after.project, after.pictures.slice(0, 1)).obstacle).toBeUndefined();
  expect(readinessOf(after.project, []).obstacle).toMatch(/Add or label a picture/);
});

test('a label by hand wins over the number that the picture had', () => {
  const before = labelled(['4', '12']);
  const { project, pictures } = applyChange(before, takeScale(before, scale));
  const plan = planRun({ project, pictures: pictures.with(0, { ...pictures[0], levelId: project.levels[2].id }) });
  const samples = plan.samples.map((sample) => ({ ...sample, image: new Blob() }));
  expect(adaptOptionsOf(plan, samples).samples).toMatchObject([{ level: 2, value: undefined }, { value: 12 }]);
});

test('the former scale comes back with its labels, also where the model had joined them', () => {
  const before = labelled(['0-4', '10-12', '13-19', '20-30']);
  const former = formerScaleOf(before, scale) as FormerScale;
  const taken = applyChange(before, takeScale(before, scale));
  const adapting = { ...taken.project, adapts: { name: 'ages', scale, former } };
  expect(formerScaleOf({ ...taken, project: adapting }, scale)).toBe(former);
  const pictures = taken.pictures.with(3, { ...taken.pictures[3], levelId: taken.project.levels[0].id, value: 2 });
  const back = applyChange({ ...taken, pictures }, takeFormerScale({ ...taken, pictures }, former));
  expect([back.project.levels, back.project.unit]).toEqual([before.project.levels, undefined]);
  expect(back.pictures.map(({ levelId }) => levelId)).toEqual(['0-4', '10-12', '13-19', '0-4']);
});

test('labels that the scale cannot hold are refused', () => {
  expect(() => takeScale(labelled(['young', 'old']), scale)).toThrow(/0\.jpg is labelled "young"/);
  expect(() => takeScale(labelled(['4', '12'], 'months'), scale)).toThrow(/in months, and the model's in years/);
});

test('only numbers that could be ages suit the age model', () => {
  const suits = (labels: string[], unit?: string) => suitsAgeModel(labelled(labels, unit), []);
  expect([suits(['4', '40']), suits(['2', '6'], 'years')]).toEqual([true, true]);
  expect([suits(['1', '5']), suits(['4', '400']), suits(['a', 'b']), suits(['4', '40'], 'kg')]).not.toContain(true);
});
