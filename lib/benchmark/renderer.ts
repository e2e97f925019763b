import { rendererOf } from '../ordinal/backends/webgl/renderer';

export function rendererName(): string {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) return 'none, as this browser offers no WebGL 2';
  const name = rendererOf(gl);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}
