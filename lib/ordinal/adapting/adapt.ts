/** From a model and its features of some examples to the adapted model, with figures beside those that it had. */
import { evaluatePredictions } from '../inference/evaluate';
import { answeredNumber, meanError } from '../math/evaluation';
import { pick, range } from '../math/numbers';
import { phi } from '../math/phi';
import { predictionOf } from '../math/prediction';
import { countLevels } from '../math/scale';
import { answerOf, type Answer } from '../math/score-mapping';
import { groupsOf, isLearned, sceneNumbers } from '../math/splits';
import type { BeforeAndAfter, Evaluation, Example, Report, RunDetails } from '../math/types';
import { validationScoresOf } from '../math/validation-scores';
import { adaptingNotes } from '../text/adapting';
import { Corrector, type Adaptable } from './corrector';
import { holdOut } from './held-out';
import { overWholeScale } from './intervals';
import type { Label } from './labels';
import { placesWith } from './places';
import { answeredEnds, isOutOfReach, targetOf } from './targets';

/** For a model that has none of its own. */
const PLAIN_WIDENING = { from: 0.85, slope: 1 };

export interface ReadExample extends Label, Pick<Example, 'subject' | 'split' | 'trainOnly'> {
  readonly features: Float32Array;
}

export interface Adapted extends Pick<Adaptable, 'manifest' | 'head' | 'places'> {
  /** By example. A test picture that shares its subject or scene with the others has the score of the adapted model. */
  readonly scores: NonNullable<RunDetails['scores'][number]>[];
}

/** `unread` counts the examples that were left out. At least one of the rest must be no test picture. */
export function adaptTo(model: Adaptable, examples: readonly ReadExample[], seed: number, unread = 0): Adapted {
  const { manifest } = model;
  const { scale, thresholds } = manifest;
  const calibration = overWholeScale(scale, manifest.calibration);
  const targets = examples.map((example) => targetOf(scale, calibration, example));
  const features = examples.map((example) => example.features);
  const corrector = new Corrector(model, features, targets);
  const adapting = { scale, thresholds, calibration, corrector, labels: examples, targets, seed };

  const { scenes } = corrector;
  const all = range(examples.length);
  const levels = examples.map(({ level }) => level);
  const learned = all.filter((row) => isLearned(examples[row]));
  const distinct = (groups: readonly number[]): number => new Set(pick(groups, learned)).size;
  const subjects = groupsOf(examples.map(({ subject }, row) => ({ subject, hash: String(scenes[row]) })));
  // Examples of one subject can only be validated against each other.
  const groups = distinct(subjects) > 1 ? subjects : scenes;
  const heldOut = holdOut(adapting, learned, groups);
  const correction = corrector.fit(learned);
  const mapping = { thresholds, calibration: heldOut.calibration };
  const final = (row: number): Answer => answerOf(mapping, scale, corrector.scoreOf(correction, row));
  const answers = all.map((row) => heldOut.answers.get(row) ?? final(row));

  const eligible = learned.filter((row) => !examples[row].trainOnly);
  const validated = eligible.length > 0 ? eligible : learned;
  const taken = new Set(pick(groups, learned));
  const tested = all.filter((row) => !taken.has(groups[row]) && !examples[row].trainOnly);
  const before = corrector.scores.map((score) => predictionOf(scale, manifest.calibration, phi(thresholds, score), 0));

  const evaluation = (rows: readonly number[], given: readonly Answer[], by: readonly number[]): Evaluation =>
    evaluatePredictions(
      manifest,
      rows.map((row) => ({
        level: examples[row].level,
        value: examples[row].value,
        subject: String(by[row]),
        prediction: { ...before[row], ...given[row] },
      })),
    );
  const compared = (given: readonly Answer[], by: readonly number[]): BeforeAndAfter => {
    const after = evaluation(validated, given, by);
    const error = ({ level, estimate }: Answer, { level: truth, value = NaN }: Label): number =>
      Math.abs(after.inUnit ? answeredNumber(scale, level, estimate?.value ?? NaN) - value : level - truth);
    const gains = validated
      .map((row) => ({ error: error(before[row], examples[row]) - error(given[row], examples[row]), subject: by[row] }))
      .filter((gain) => !Number.isNaN(gain.error));
    const { confidence, subjects: count } = meanError(gains);
    return { before: evaluation(validated, before, by), after, gain: confidence, groups: count };
  };
  const bySceneAlone = (): Answer[] => {
    const { answers: found } = holdOut(adapting, learned, scenes);
    return all.map((row) => found.get(row) ?? answers[row]);
  };

  const main = compared(answers, groups);
  const plain: Report = {
    ...main.after,
    ...(tested.length > 0 && { test: evaluation(tested, answers, groups) }),
    metric: manifest.report.metric,
    effort: manifest.report.effort,
    stage: manifest.report.stage,
    seed,
    method: 'cross-validation',
    counts: countLevels(pick(levels, learned), scale.levels.length),
    curve: [],
    learningCurve: [],
    notes: [],
    seconds: 0,
    adapted: {
      before: main.before,
      gain: main.gain,
      groups: main.groups,
      ...(distinct(groups) < distinct(scenes) && { sameSubjects: compared(bySceneAlone(), scenes) }),
    },
  };
  const notes = adaptingNotes(plain, scale, {
    unread,
    beyond: examples.filter((example) => isOutOfReach(scale, calibration, example)).length,
    ends: answeredEnds(scale, calibration),
    untested: all.length - learned.length - tested.length,
    isOneSubject: distinct(subjects) < distinct(groups),
    isSeen: heldOut.isSeen,
    wasAdapted: manifest.report.adapted !== undefined,
  });

  const widening = manifest.calibration.widening ?? PLAIN_WIDENING;
  // The scores move, so a rule's cut no longer keeps its promise.
  const { rule, ...kept } = manifest;
  const adapted = {
    ...kept,
    name: kept.name?.replace(/( \(adapted\))?$/, ' (adapted)'),
    calibration: { ...heldOut.calibration, widening },
    report: { ...plain, notes },
    validation: validationScoresOf(
      eligible.map((row) => ({ score: answers[row].score, level: levels[row], group: groups[row] })),
    ),
  };
  const bursts = sceneNumbers(scenes);
  return {
    head: corrector.headOf(correction),
    places: placesWith(pick(features, learned), { ...model, manifest: adapted }),
    manifest: adapted,
    scores: answers.map(({ score, estimate }, row) => ({
      score,
      judged: validated.includes(row),
      ...(tested.includes(row) && { tested: true }),
      ...(estimate && { estimate: estimate.value }),
      ...(bursts.has(row) && { scene: bursts.get(row) }),
    })),
  };
}
