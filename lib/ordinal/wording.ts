/** The pages' entry for answers and figures in the user's own words and numbers. It loads nothing else. */
export { morePicturesHelp, withAdvice } from './text/advice';
export * from './text/amounts';
export * from './text/answer-text';
export * from './report/answer-plot';
export * from './text/changes';
export * from './text/confusion';
export * from './text/figures';
export * from './report/compare-models';
export * from './report/groups';
export * from './report/lots';
export * from './report/raters';
export * from './text/decisions';
export * from './text/metric-text';
export * from './text/step';
export { errorText, isWarning, meanErrorOf, methodText } from './text/summary';
export * from './text/unfamiliar';
export { isUnfamiliar } from './math/novelty';
export { directionOf } from './math/units';
