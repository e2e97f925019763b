/** How good a model is, in plain sentences. */
import { clearlyHelps } from './adapting';
import { beatsGuessing } from './advice';
import { counted, withUnit } from './amounts';
import { stepOf } from './step';
import type { BeforeAndAfter, Evaluation, Note, Report, Scale } from '../math/types';

export interface MeanError {
  readonly mae: number;
  readonly confidence: { readonly low: number; readonly high: number };
  /** That of always guessing the median. */
  readonly baseline: number;
  /** Absent where the scale's numbers have none. */
  readonly unit?: string;
}

/** In the scale's numbers where the samples had some, else in its steps. */
export function meanErrorOf({ inUnit, figures, confidence, baseline }: Evaluation, scale: Scale): MeanError {
  if (inUnit) return { mae: inUnit.mae, confidence: inUnit.confidence, baseline: inUnit.baseline, unit: scale.unit };
  const { size, unit } = stepOf(scale);
  const { low, high } = confidence.mae;
  return {
    mae: size * figures.mae,
    confidence: { low: size * low, high: size * high },
    baseline: size * baseline.mae,
    unit,
  };
}

/** Two digits are all that an error's own uncertainty leaves. */
export function errorText(error: number, unit?: string): string {
  const digits = error >= 10 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 };
  return withUnit(error.toLocaleString('en', digits), unit);
}

/** Such as "Off by 3.4 years on average, against 5.2 before adapting." */
function gainText(compared: BeforeAndAfter, scale: Scale): string {
  const [before, after] = [compared.before, compared.after].map((each) => meanErrorOf(each, scale));
  const was = errorText(before.mae, after.mae === 0 || compared.groups < 2 ? after.unit : undefined);
  if (compared.groups < 2) return `Off by ${was} before adapting. It takes more pictures to tell how good it is now.`;
  const own = after.mae === 0 ? 'No answer was wrong' : `Off by ${errorText(after.mae, after.unit)} on average`;
  if (errorText(before.mae) === errorText(after.mae)) return `${own}, as before adapting.`;
  const doubt = after.mae < before.mae && !clearlyHelps(compared) ? ' The difference may be chance.' : '';
  return `${own}, against ${was} before adapting.${doubt}`;
}

/** Of an adapted model whose figures keep subjects apart: how it does on the subjects that it has seen. */
export function sameSubjectsText({ adapted }: Pick<Report, 'adapted'>, scale: Scale): string | undefined {
  if (!adapted?.sameSubjects) return undefined;
  const text = gainText(adapted.sameSubjects, scale);
  return `On new pictures of the same subjects: ${text[0].toLowerCase()}${text.slice(1)}`;
}

/** Such as "Off by 4.2 years on average; guessing would be off by 13." It takes a report, or its `test`. */
export function summarize(evaluation: Evaluation & Partial<Pick<Report, 'method' | 'adapted'>>, scale: Scale): string {
  if (evaluation.adapted) return gainText({ ...evaluation.adapted, after: evaluation }, scale);
  const { mae, baseline, unit } = meanErrorOf(evaluation, scale);
  const own = mae === 0 ? 'No answer was wrong' : `Off by ${errorText(mae, unit)} on average`;
  const sentence = `${own}; guessing would be off by ${errorText(baseline, mae === 0 ? unit : undefined)}.`;
  if (evaluation.method === 'optimistic') return `${sentence} This is optimistic: new pictures may do far worse.`;
  return beatsGuessing(evaluation) ? sentence : `${sentence} The difference may be chance.`;
}

const METHODS: Record<Report['method'], string> = {
  'cross-validation': 'each scored by a model that had never seen it, its subject or its scene',
  'hold-out': 'held back from training',
  optimistic: 'too close to what it learned from, so the figures are optimistic',
};
const WARNINGS: readonly Note['kind'][] = [
  'optimistic',
  'diverged',
  'guess',
  'few-pictures',
  'thin-levels',
  'alike-levels',
  'left-out',
  'storage',
];

/** Which pictures a run's figures come from. */
export function methodText({ figures, method, adapted }: Report): string {
  if (adapted) {
    const unseen = adapted.sameSubjects ? 'it or any other picture of its subject' : 'it';
    return `Measured on ${counted(figures.count, 'picture')}, each scored by a model that was adapted without ${unseen}.`;
  }
  return `Measured on ${counted(figures.count, 'picture')}, ${METHODS[method]}.`;
}

export function isWarning({ kind }: Note): boolean {
  return WARNINGS.includes(kind);
}
