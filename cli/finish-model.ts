/** What `train` and `adapt` do with the model that they have made. */
import { resolve } from 'node:path';
import { levelOf, messageOf, type Model, type ModelChanges, type Rule, type Sample } from '../lib/ordinal';
import { valuesOf } from '../lib/ordinal/basics';
import { outOfSampleCsv, type OutOfSample } from '../lib/ordinal/formats';
import { UsageError } from './errors';
import { raterLines, reportLines } from './figures';
import { aboutLines } from './model-flags';
import { openOutput, refuseTerminal, writeWhole, type Output } from './output';
import { printable, warn, warnOfProblems } from './terminal';

/** How an earlier model begins: a zip whose first entry is its manifest. */
const MODEL_FILE = /^PK.{0,40}model\.json/s;
const PREDICTIONS = /^\uFEFFfile,label,model_label,/;

export const PREDICTIONS_FLAG = [
  '--predictions <file>',
  'also write each picture’s out-of-sample answer, as CSV',
] as const;

type Labelled = Omit<Sample, 'image'>;

export interface ModelOutputs {
  readonly output: Output;
  readonly predictions?: Output;
  readonly say: (text: string) => void;
}

export function openModelOutputs(
  flags: { output: string; predictions?: string },
  inputs: readonly string[],
): ModelOutputs {
  if (flags.predictions !== undefined && resolve(flags.predictions) === resolve(flags.output))
    throw new UsageError('--predictions and the model need different files.');
  const output = openOutput(flags.output, inputs, MODEL_FILE);
  refuseTerminal(output);
  const predictions =
    flags.predictions === undefined ? undefined : openOutput(flags.predictions, inputs, PREDICTIONS, '--predictions');
  const takesStdout = [output, predictions].some((each) => each?.kind === 'stream' && each.stream === process.stdout);
  return { output, predictions, say: takesStdout ? warn : (text) => void process.stdout.write(`${printable(text)}\n`) };
}

function outOfSample(
  { scale, details }: Model,
  samples: readonly Labelled[],
): (OutOfSample & Pick<Sample, 'ratings'>)[] {
  const values = valuesOf(scale, samples);
  return samples.flatMap(({ name, level, subject, split, ratings }, row) => {
    const { score, estimate, scene, judged, tested } = details?.scores[row] ?? {};
    if (score === undefined || (split === 'test' && !tested)) return [];
    return {
      ...{ name, score, estimate, ratings, truth: level, value: values[row], subject: subject ?? scene ?? name },
      answer: levelOf(score, scale.levels.length),
      role: judged ? 'validation' : tested ? 'test' : 'training',
    } as const;
  });
}

/** A rule that the model cannot promise is an error, but only once the model is safe on the disk. */
export async function finishModel(
  model: Model,
  samples: readonly Labelled[],
  { rule, ...texts }: ModelChanges,
  { output, predictions, say }: ModelOutputs,
  verbose?: boolean,
): Promise<void> {
  let savedRule: Rule | undefined;
  let refusal: unknown;
  try {
    savedRule = rule ? model.rule(rule) : undefined;
  } catch (error) {
    refusal = error;
  }
  await writeWhole(output, await model.save({ ...texts, rule: savedRule }));
  const answers = outOfSample(model, samples);
  if (predictions) await writeWhole(predictions, outOfSampleCsv(model.scale, answers));
  warnOfProblems(model.details?.problems ?? [], verbose);
  const about = aboutLines({ ...texts, date: model.date, savedRule });
  say(
    [
      '',
      `Wrote ${output.name}`,
      ...about,
      ...reportLines(model.report, model.scale, raterLines(answers, model.scale)),
    ].join('\n'),
  );
  if (refusal) throw new Error(`${output.name} was written without the rule. ${messageOf(refusal)}`);
}
