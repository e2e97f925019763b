import { rendererOf } from '../ordinal/backends/webgl/renderer';

/** What the `/bench/` page imports. The trainers hold TensorFlow.js, so they stay in its worker. */
export type { StepFigures, TrainerName } from './step';
export type { MeasureStep } from './worker';

export function rendererName(): string {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) return 'none, as this browser offers no WebGL 2';
  const name = rendererOf(gl);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}
