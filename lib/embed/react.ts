/** `rung/react`. The hooks do nothing until they are in a browser, so they are safe under server rendering. */
export type { CameraChoice } from './camera/open-camera';
export type { CameraProblem } from './camera/open-camera';
export { useCamera, type Camera } from './camera/use-camera';
export { useLivePredictions, type LivePredictions } from './hooks/use-live-predictions';
export { useModel, type LoadedModel, type ModelSource } from './hooks/use-model';
export { usePrediction, type PredictionState } from './hooks/use-prediction';
