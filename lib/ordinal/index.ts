/** The public API. The build also writes it as one ES module, out/sdk/rung.js. See docs/library.md. */
export type * from './api';
export type * from './math/types';
export { messageOf, RungError, type ErrorCode } from './math/errors';
export { LIMITS } from './math/limits';
export { checkCosts, costMatrix } from './math/costs';
export { evaluate } from './math/evaluation';
export { summarize } from './text/summary';
export { loss, temperature } from './math/loss';
export { measure } from './math/metrics';
export { phi } from './math/phi';
export { levelOf, naturalThresholds } from './math/scale';
export { clearWorkspace, configure } from '#host';
export { evaluateModel, grade } from './workers/grade';
export { loadModel } from './workers/model';
export {
  countFaces,
  exportBoxes,
  exportModel,
  exportSite,
  importBackbone,
  readSamples,
  tensorCount,
} from './workers/tools';
export { train } from './workers/train';
export { createRanking } from './workers/ranking';
export type * from './dataset/types';
export { withChoice } from './dataset/choices';
export { nameParts } from './dataset/paths/name-part';
export { scaleFromLabels, type LabelledScale, type ScaleSettings } from './scale/from-labels';
export { scaleFromNumbers } from './scale/from-numbers';
export { levelOfValue } from './scale/level-of-value';
export { parseLevel } from './scale/ranges';
