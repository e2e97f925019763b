/** The pages' entry for answers and figures in the user's own words and numbers. It loads nothing else. */
export * from './text/amounts';
export * from './text/answer-text';
export { errorText, meanErrorOf } from './text/summary';
export { directionOf } from './math/units';
