/** The public API. The build also writes it as one ES module, out/sdk/rung.js. See docs/library.md. */
export type * from './api';
export type * from './core/types';
export { RungError, type ErrorCode } from './core/errors';
export { LIMITS } from './core/limits';
export { checkCosts, costMatrix } from './core/costs';
export { evaluate } from './core/evaluation';
export { loss, temperature } from './core/loss';
export { measure } from './core/metrics';
export { phi } from './core/phi';
export { levelOf, naturalThresholds } from './core/scale';
export { configure } from './worker/assets';
export { clearWorkspace, countFaces, loadModel, train } from './worker/client';
export { exportSite } from './worker/site-client';
