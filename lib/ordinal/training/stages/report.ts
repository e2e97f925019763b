/** The last stage: the model's file with its report, and each sample's score. */
import { phi } from '../../math/phi';
import { isLearned, sceneNumbers } from '../../math/splits';
import type { Note, Report, RunDetails } from '../../math/types';
import { withAdvice } from '../../text/advice';
import { FINDER_UNTESTED, NO_VALIDATION_PICTURES, RANKED_LABELS, storageNote } from '../notes';
import type { Candidate, Dataset, FittedPart, Run, Trained } from './types';

type Quick = Candidate & Pick<FittedPart, 'fitted'>;

function sampleScores(run: Run, dataset: Dataset, kept: Candidate, quick: Quick): RunDetails['scores'] {
  const { answers } = kept.conclusion;
  const rows = new Map(dataset.usable.map((sample, row) => [sample, row]));
  const scenes = sceneNumbers(dataset.scenes);
  return run.samples.map((sample) => {
    const row = rows.get(sample);
    if (row === undefined) return null;
    const answer = answers.get(row) ?? quick.conclusion.answers.get(row);
    const tested = sample.split === 'test';
    return {
      score: answer?.score ?? phi(quick.conclusion.thresholds, quick.fitted.scores[row]),
      judged: answers.has(row) && !tested && !dataset.plan.trainOnly?.has(row),
      ...(answers.has(row) && tested && { tested }),
      ...(answer?.estimate && answers.has(row) && { estimate: answer.estimate.value }),
      ...(scenes.has(row) && { scene: scenes.get(row) }),
    };
  });
}

export function reportStage(
  run: Run,
  dataset: Dataset,
  kept: Candidate,
  quick: Quick,
  tuningNotes: readonly Note[],
): Trained {
  const { device, workspace, objects } = run;
  const { scale, effort } = run.settings;
  const { usable, task, problems, computed, compared } = dataset;
  const { stage, preprocessing, conclusion, changes, ...contents } = kept;
  const { findings, answers, distinct, ...mapping } = conclusion;
  const plain: Report = {
    ...findings,
    ...(compared && { compared }),
    ...(objects?.finding && { finding: objects.finding }),
    metric: task.metric,
    effort,
    seed: task.seed,
    stage,
    curve: run.meter.curve,
    learningCurve: quick.fitted.learningCurve,
    ...(changes.length > 0 && { steadiness: { mirrored: preprocessing.mirrored, changes } }),
    notes: [
      ...findings.notes.map((note) => (compared && note === NO_VALIDATION_PICTURES ? RANKED_LABELS : note)),
      ...(device.note ? [{ kind: 'backend', message: device.note } as const] : []),
      ...(objects && !objects.finding ? [FINDER_UNTESTED] : []),
      ...dataset.notes,
      ...tuningNotes,
      ...(workspace?.failure ? [storageNote(workspace.failure)] : []),
    ],
    seconds: (performance.now() - run.startedAt) / 1000,
  };
  const validated = [...answers].filter(([row]) => isLearned(usable[row]));
  const report = withAdvice(plain, scale, {
    scores: validated.map(([, { score }]) => score),
    truths: validated.map(([row]) => usable[row].level),
    distinct,
  });
  const manifest = { scale, preprocessing, ...mapping, report, date: new Date().toISOString() };
  return {
    file: { ...contents, manifest, finder: objects?.model },
    details: {
      scores: sampleScores(run, dataset, kept, quick),
      problems,
      computed,
      ...(objects && { found: Object.fromEntries([...objects.heldOut].map(([hash, { found }]) => [hash, found])) }),
    },
  };
}
