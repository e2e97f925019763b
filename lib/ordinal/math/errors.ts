export type ErrorCode =
  'bad-input' | 'limit' | 'no-face' | 'no-object' | 'newer-format' | 'backend' | 'download' | 'storage';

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

/** A device's failure that tells how to try again: with a smaller batch, on a new context, or without WebGL. */
export class DeviceFault extends Error {
  override readonly name = 'DeviceFault';

  constructor(
    readonly code: 'memory' | 'lost' | 'self-test',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function isFault(error: unknown, code: DeviceFault['code']): error is DeviceFault {
  return error instanceof DeviceFault && error.code === code;
}

export function webglRefusal(cause: string): RungError {
  return new RungError('backend', `Cannot use WebGL: ${cause}. Choose "auto" or "wasm".`);
}

/** Why `auto` chose WASM. */
export function withoutWebgl(cause: string): string {
  return `${cause[0].toUpperCase()}${cause.slice(1)}, so this runs on the CPU.`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether one picture was refused, so that work on others can go on. */
export function refusesPicture(error: unknown): error is RungError {
  return error instanceof RungError && ['bad-input', 'limit', 'no-face', 'no-object'].includes(error.code);
}

export function refuse(message: string): never {
  throw new RungError('bad-input', message);
}

export function unreadable(name: string, cause: unknown): RungError {
  return new RungError('bad-input', `${name} cannot be read. If it was moved or changed, add it again.`, { cause });
}

export function noFace(name: string): RungError {
  return new RungError('no-face', `No face was found in ${name}. Use a picture with a clear, larger face.`);
}

export function noObject(name: string): RungError {
  return new RungError('no-object', `No object was found in ${name}.`);
}

export function disposedOf(): RungError {
  return new RungError('bad-input', 'This model has been disposed of. Load it again.');
}

/** For a part of the library that is loaded lazily, and did not arrive. */
export function unreachable(error: unknown): never {
  throw new RungError('download', `Cannot download a part of Rung: ${messageOf(error)}. Check the connection.`);
}
