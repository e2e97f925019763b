/** What the `/bench/` page imports. The trainers hold TensorFlow.js, so they stay in its worker. */
export { rendererName } from './renderer';
export type { StepFigures, TrainerName } from './step';
export type { MeasureStep } from './worker';
