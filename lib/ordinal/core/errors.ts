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

/** Whether one picture was refused, so that work on others can go on. */
export function refusesPicture(error: unknown): error is RungError {
  return error instanceof RungError && ['bad-input', 'limit', 'no-face'].includes(error.code);
}

export function disposedOf(): RungError {
  return new RungError('bad-input', 'This model has been disposed of. Load it again.');
}

/** For a part of the library that is fetched on need, and did not arrive. */
export function unreachable(error: unknown): never {
  throw new RungError('download', `Cannot download a part of Rung: ${messageOf(error)}. Check the connection.`);
}
