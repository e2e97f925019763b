/** Import this on both sides of a worker, and a RungError or a DeviceFault crosses with its class and its code. */
import { transferHandlers } from 'comlink';
import { DeviceFault, RungError } from '../math/errors';

type Thrown = { value: unknown };
type Wire = { refusal?: Pick<RungError, 'code' | 'message'>; fault?: Pick<DeviceFault, 'code' | 'message'> };

function wireOf(error: unknown): Wire | undefined {
  if (error instanceof RungError) return { refusal: { code: error.code, message: error.message } };
  return error instanceof DeviceFault ? { fault: { code: error.code, message: error.message } } : undefined;
}

const builtIn = transferHandlers.get('throw');
if (builtIn) {
  transferHandlers.set('throw', {
    canHandle: (value): value is Thrown => builtIn.canHandle(value),
    serialize(thrown: Thrown) {
      const wire = wireOf(thrown.value);
      return wire ? [wire, []] : builtIn.serialize(thrown);
    },
    deserialize(wire: Wire) {
      if (wire.refusal) throw new RungError(wire.refusal.code, wire.refusal.message);
      if (wire.fault) throw new DeviceFault(wire.fault.code, wire.fault.message);
      return builtIn.deserialize(wire);
    },
  });
}
