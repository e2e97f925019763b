/** The graphics card's name, as far as the browser tells it. */
export function rendererOf(gl: WebGL2RenderingContext): string {
  return String(gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}
