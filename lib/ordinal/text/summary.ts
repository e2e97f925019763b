/** How good a model is, in plain sentences. */
import { clearlyHelps } from './adapting';
import { beatsGuessing } from './advice';
import { counted, share, withUnit } from './amounts';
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
function gainText(main: BeforeAndAfter, sameSubjects: BeforeAndAfter | undefined, scale: Scale): string {
  const errorOf = (evaluation: Evaluation): number => meanErrorOf(evaluation, scale).mae;
  const { mae, unit } = meanErrorOf(main.after, scale);
  const before = errorText(errorOf(main.before));
  const after = errorText(mae);
  const was = withUnit(before, unit);
  if (main.groups < 2) return `Off by ${was} before adapting. It takes more pictures to tell how good it is now.`;
  const fell = [main, sameSubjects ?? main].filter((each) => errorOf(each.after) < errorOf(each.before));
  const doubt = fell.length > 0 && !fell.some(clearlyHelps) ? ' The difference may be chance.' : '';
  if (sameSubjects) {
    const same = errorText(errorOf(sameSubjects.after), unit);
    return `Off by ${same} on these subjects and by ${after} on new ones, against ${before} before adapting.${doubt}`;
  }
  const own = mae === 0 ? 'No answer was wrong' : `Off by ${withUnit(after, unit)} on average`;
  if (before === after) return `${own}, as before adapting.`;
  return `${own}, against ${mae === 0 ? `an error of ${was}` : before} before adapting.${doubt}`;
}

/** Such as "Off by 4.2 years on average; guessing would be off by 13." It takes a report, or its `test`. */
export function summarize(
  evaluation: Evaluation & Partial<Pick<Report, 'method' | 'adapted' | 'compared'>>,
  scale: Scale,
): string {
  const { adapted, compared } = evaluation;
  const doubt = beatsGuessing(evaluation) ? '' : ' The difference may be chance.';
  if (compared)
    return `It puts ${share(compared.agreement)} of new pairs in the order that you gave; guessing would get 50%.${doubt}`;
  if (adapted) return gainText({ ...adapted, after: evaluation }, adapted.sameSubjects, scale);
  const { mae, baseline, unit } = meanErrorOf(evaluation, scale);
  const own = mae === 0 ? 'No answer was wrong' : `Off by ${errorText(mae, unit)} on average`;
  const sentence = `${own}; guessing would be off by ${errorText(baseline, mae === 0 ? unit : undefined)}.`;
  if (evaluation.method === 'optimistic') return `${sentence} This is optimistic: new pictures may do far worse.`;
  return sentence + doubt;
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
export function methodText({ figures, method, adapted, compared, finding }: Report): string {
  if (compared)
    return `Measured on ${counted(compared.count, 'comparison')}, each by a quick model that was ranked and trained without its two pictures.`;
  if (adapted) {
    const unseen = adapted.sameSubjects ? 'its subject, so the figures are those for new subjects' : 'it';
    return `Measured on ${counted(figures.count, 'picture')}, each scored by a model that was adapted without ${unseen}.`;
  }
  return `Measured on ${finding ? counted(figures.count, 'box', 'boxes') : counted(figures.count, 'picture')}, ${METHODS[method]}.`;
}

export function isWarning({ kind }: Note): boolean {
  return WARNINGS.includes(kind);
}
