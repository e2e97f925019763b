/** Import this on both sides of a worker, and a RungError crosses with its class and its code. */
import { transferHandlers } from 'comlink';
import { RungError, type ErrorCode } from '../core/errors';

type Thrown = { value: unknown };
type Refusal = { refusal: { code: ErrorCode; message: string } };

const stock = transferHandlers.get('throw');
if (stock) {
  transferHandlers.set('throw', {
    canHandle: (value): value is Thrown => stock.canHandle(value),
    serialize: (thrown: Thrown) =>
      thrown.value instanceof RungError
        ? [{ refusal: { code: thrown.value.code, message: thrown.value.message } } satisfies Refusal, []]
        : stock.serialize(thrown),
    deserialize: (wire: Partial<Refusal>) => {
      if (wire.refusal) throw new RungError(wire.refusal.code, wire.refusal.message);
      return stock.deserialize(wire);
    },
  });
}
