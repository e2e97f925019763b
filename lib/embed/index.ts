/** The predictor and its parts, for the app and for a published site. Other people's pages use element.tsx or react.ts. */
export { CameraControls } from './camera/camera-controls';
export { CameraView } from './camera/camera-view';
export { useCamera } from './camera/use-camera';
export { useModel, type ModelSource } from './hooks/use-model';
export { ModelPending } from './predictor/notices';
export { NumberLine } from './predictor/number-line';
export { predictPicture, type PictureResult } from './predictor/picture-result';
export { Predictor } from './predictor/predictor';
export { captureFrame } from './video/frames';
export { framesOf, isVideo } from './video/video-file';
