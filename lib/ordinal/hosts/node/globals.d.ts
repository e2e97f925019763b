/** The part of WebAssembly that the engine uses. Node has it, but only the DOM's types declare it. */
declare namespace WebAssembly {
  class Memory {
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
  class Instance {
    readonly exports: Record<string, unknown>;
  }
  class RuntimeError extends Error {}
  function instantiate(bytes: ArrayBuffer): Promise<{ instance: Instance }>;
}
