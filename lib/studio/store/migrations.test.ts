/** Each `project-v<n>.rungproj` was written by a commit that wrote that version. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULTS, parseLevel } from '../../ordinal/basics';
import { stopAdapting } from '../project/adapting';
import { contentsOf } from '../project/changes';
import { slopedCosts } from '../project/costs';
import { changesText, isTestOutOfDate } from '../project/digests';
import { isPicked, itemsOf } from '../project/labels';
import { scaleOf } from '../project/levels';
import { answersOf } from '../project/scored';
import { edited, labelsOf, oneEach, resultsOn } from '../project/testing/contents';
import { readBackup } from './backup-file';
import { migrate } from './migrations';

async function open(version: number) {
  const backup = await readBackup(new Blob([readFileSync(`e2e/fixtures/project-v${version}.rungproj`)]), 'fixture');
  return { ...backup, contents: contentsOf(backup) };
}

test.each([1, 2, 3, 4, 5, 6])('version %i opens with all that it held', async (version) => {
  const { project, contents, runs, files, problems } = await open(version);
  const since = <T>(first: number, value: T, before?: T) => (version >= first ? value : before);
  expect([problems, files.length]).toEqual([[], since(5, 6, 4)]);
  expect(project).toMatchObject({
    name: 'Greys',
    unit: 'steps',
    runId: 'r1',
    lastItemId: 7,
    lastRunNumber: since(2, 4, 1),
  });
  expect(project.settings).toMatchObject({ seed: 1, inputSize: 64, base: { name: 'base.rung' } });
  expect([project.site?.title, project.comparisons.length, project.adapts?.name, project.best]).toEqual([
    since(2, 'Shades'),
    since(4, 2, 0),
    since(5, 'grader.rung'),
    since(6, 'low', 'high'),
  ]);
  expect(project.corrections).toEqual(since(6, { '12 a/b.jpg': { label: 'dark', added: true } }, {}));

  expect(labelsOf(contents)).toBe('dark, -, lumière (220)');
  const [first] = itemsOf(contents);
  expect(first).toMatchObject({ subject: 's1', split: 'train', label: { by: since(4, 'settlement', 'rater') } });
  expect([first.columns?.site, first.votes.map(({ rater }) => rater), isPicked(first)]).toEqual([
    since(3, 'north'),
    since(4, ['Zoë', ''], ['']),
    version >= 4,
  ]);

  const [{ run, scores }] = runs;
  expect(scores.inputs.map(({ id, level, outcome }) => [id, level, outcome.score, outcome.scene])).toEqual([
    [1, 0, 0.125, undefined],
    [7, 1, 0.875, since(3, 0)],
  ]);
  expect([run.test?.scores, run.test?.when, scores.problems.length]).toEqual([
    since(2, [{ id: 4, score: 1.25 }]),
    since(6, 'later', since(2, 'later-unchecked')),
    1,
  ]);
  expect(isTestOutOfDate(run, contents)).toBe(false);
});

const levels = ['0-9', '10-19', '20-29'].map((label) => ({ ...parseLevel(label), id: label }));
const old = (pictures, more = {}, results = []) => {
  const project = { id: 'p', name: 'P', levels, settings: DEFAULTS, ...more };
  const made = migrate(1, {
    project,
    pictures: pictures.map((fields, id) => ({ id, hash: `h${id}`, name: `${id}.jpg`, ...fields })),
    results,
    highestId: 0,
  });
  return { ...made, runs: [] };
};
const two = (a, b) => [
  { rater: 'Ann', levelId: a },
  { rater: 'Bob', levelId: b },
];

test.each([
  [{ levelId: 'gone' }, '-'],
  [{ levelId: '0-9', value: 25 }, '0-9 rater'],
  [{ levelId: '10-19', ratings: two('0-9', '20-29') }, '10-19 rater'],
  [{ levelId: '10-19', value: 14, ratings: two('0-9', '10-19') }, '10-19 (14) rater'],
  [{ levelId: '0-9', ratings: two('10-19', '20-29') }, '0-9 settlement'],
  [{ levelId: '10-19', ratings: two('0-9', '20-29'), settled: true }, '10-19 settlement'],
  [{ ratings: two('0-9', '20-29') }, '-'],
  [{ levelId: '0-9', rankedAs: '0-9', rank: 4 }, '0-9 ranking'],
  [{ levelId: '0-9', rankedAs: '10-19' }, '0-9 rater'],
])('the picture %j keeps its label', (picture, expected) => {
  const contents = old([picture]);
  const [{ label, votes }] = itemsOf(contents);
  expect(`${labelsOf(contents)} ${label?.by ?? ''}`.trim()).toBe(expected);
  expect(votes.filter(({ rater }) => rater).length).toBe(picture.ratings?.length ?? 0);
});

test('own costs without their levels’ ids get them', () => {
  const { project } = old([], { settings: { ...DEFAULTS, metric: { costs: slopedCosts(3) } } });
  expect(project.settings.costLevelIds).toEqual(['0-9', '10-19', '20-29']);
});

test('a project that adapts a model can still go back to its own labels', () => {
  const own = ['10-12', '13-19'].map((label) => ({ ...parseLevel(label), id: label }));
  const former = {
    levels: own,
    labels: [
      { pictureId: 0, levelId: '10-12' },
      { pictureId: 1, levelId: '13-19' },
    ],
  };
  const contents = old([{ levelId: '10-19' }, { levelId: '10-19' }], {
    adapts: { name: 'm', scale: scaleOf({ levels }), former },
  });
  expect([labelsOf(contents), labelsOf(edited(contents, stopAdapting))]).toEqual(['10-19, 10-19', '10-12, 13-19']);
});

test('a run of version 1 gives no answer for a picture that its weights saw, and is not out of date', () => {
  const { run } = resultsOn(oneEach('0-9', '10-19', '20-29'));
  const scores = {
    pictureIds: [0, 1],
    truths: [0, 1],
    scores: [0, 1],
    judged: [true, false],
    test: [false, false],
    problems: [{ file: '2.jpg' }],
  };
  const contents = old(
    levels.map(({ id }) => ({ levelId: id })),
    {},
    [{ run, scores }],
  );
  expect([...answersOf(contents.results[0], levels).byItem.keys()]).toEqual([0]);
  expect(changesText(contents.results[0], contents)).toBeUndefined();
});
