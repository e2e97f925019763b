import { expect, test } from 'vitest';
import { sampleBackup } from '../store/testing/backup';
import { scoresOf } from './plan';
import { scoreTest, testPictures } from './test-set';

const backup = await sampleBackup();
const [{ run }] = backup.runs;
const picture = (id: number, fields = {}) => ({
  id,
  hash: `h${id}`,
  name: `${id}`,
  levelId: 'a',
  split: 'test',
  ...fields,
});

test('a test picture is not new if the run used its file, subject or scene, even in pictures removed since', () => {
  const samples = [
    { pictureId: 1, hash: 'h1', subject: 'trained' },
    { pictureId: 2, hash: 'h2', subject: 'calibrated', split: 'validation' },
    { pictureId: 3, hash: 'h3', split: 'test' },
    { pictureId: 4, hash: 'h4', split: 'test' },
  ];
  const scores = scoresOf({ samples, scale: { levels: [] } }, { scores: [{}, {}, { tested: true }, {}] });
  const now = [
    picture(3),
    picture(4),
    picture(5, { hash: 'h1' }),
    picture(6, { subject: 'calibrated' }),
    picture(7, { subject: 'new' }),
  ];
  const { unseen, seen } = testPictures({ run, scores }, now);
  expect([unseen, seen].map((each) => each.map(({ id }) => id))).toEqual([
    [3, 7],
    [4, 5, 6],
  ]);
});

test('the test is scored in the run’s own levels and metric', () => {
  const prediction = { score: 0.9, level: 1, interval: { low: 1, high: 1 } };
  const metric = {
    costs: [
      [0, 7],
      [1, 0],
    ],
  };
  const scored = scoreTest(
    { ...run, report: { ...run.report, metric } },
    [picture(8), picture(9, { levelId: 'b' })].map((each) => ({ ...each, prediction })),
  );
  expect(scored).toMatchObject({
    pictureIds: [8, 9],
    truths: [0, 1],
    evaluation: { figures: { mae: 0.5, cost: 3.5 } },
  });
});
