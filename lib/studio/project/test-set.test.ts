import { expect, test } from 'vitest';
import { setOnItems } from './changes';
import { isTestOutOfDate } from './digests';
import { itemsOf } from './labels';
import { reverseLevels } from './levels';
import { scoreTest, testItems } from './test-set';
import { contentsWith, edited, projectOn, resultsOn } from './testing/contents';

const tested = (fields = {}) => ({ said: 'low', split: 'test', ...fields });

test('a test picture is not new if the run used its file, subject or scene, even in pictures removed since', () => {
  const earlier = [
    { said: 'low', subject: 'trained' },
    { said: 'mid', subject: 'calibrated', split: 'validation' },
    tested(),
    tested(),
  ];
  const results = resultsOn(contentsWith(...earlier), [{}, {}, {}, { tested: undefined }]);
  const later = [tested({ hash: 'h0' }), tested({ subject: 'calibrated' }), tested({ subject: 'new' })];
  const now = edited(contentsWith(...earlier, ...later), () => setOnItems([0, 1], { removed: true }));
  const { unseen, seen } = testItems(results, now);
  expect([unseen, seen].map((each) => each.map(({ id }) => id).join())).toEqual(['2,6', '3,4,5']);
});

test('the test is scored in the run’s own levels and metric', () => {
  const before = projectOn(['low', 'high'], 'low', 'high', tested(), tested({ said: 'high' }));
  const { run } = resultsOn(before);
  const now = edited(before, reverseLevels);
  const prediction = { score: 0.9, level: 1, interval: { low: 1, high: 1 } };
  const metric = {
    costs: [
      [0, 7],
      [1, 0],
    ],
  };
  const answers = itemsOf(now)
    .slice(2)
    .map((item) => ({ ...item, prediction }));
  const test = scoreTest({ ...run, report: { ...run.report, metric } }, now, answers, []);
  expect([test.evaluation.figures, isTestOutOfDate({ ...run, test }, now)]).toMatchObject([
    { mae: 0.5, cost: 3.5 },
    false,
  ]);
});
