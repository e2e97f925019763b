export type ErrorCode = 'bad-input' | 'limit' | 'no-face' | 'newer-format' | 'backend' | 'download' | 'storage';

/** Every refusal. The message names the thing, the cause and the way out. */
export class RungError extends Error {
  override readonly name = 'RungError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function disposedOf(): RungError {
  return new RungError('bad-input', 'This model has been disposed of. Load it again.');
}
