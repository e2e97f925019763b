import { messageOf, type Box, type Model, type Prediction } from '@/lib/ordinal';

/** A face narrower than this many pixels has too little detail to read. */
const SMALLEST_FACE = 40;

/** One thing seen: a face, or a whole picture. */
export interface Reading extends Prediction {
  /** Stays with a face from frame to frame. */
  id: number;
  box?: Box;
}

export type Outcome =
  /** `small` holds the faces that were found beside those read, but are too small. */
  | { kind: 'read'; readings: Reading[]; small: Box[] }
  | { kind: 'too-small'; small: Box[] }
  | { kind: 'no-face' }
  | { kind: 'failed'; message: string };

export function outcomeOf(found: Reading[], faces: boolean): Outcome {
  if (found.length === 0) return { kind: 'no-face' };
  const small = faces ? found.flatMap(({ box }) => (box && box.width < SMALLEST_FACE ? [box] : [])) : [];
  const readings = found.filter(({ box }) => !box || !small.includes(box));
  return readings.length > 0 ? { kind: 'read', readings, small } : { kind: 'too-small', small };
}

export function failure(error: unknown): Outcome {
  return { kind: 'failed', message: messageOf(error) };
}

export async function readPicture(model: Model, picture: File): Promise<Outcome> {
  try {
    const found = model.faces ? await model.predictFaces(picture) : [await model.predict(picture)];
    return outcomeOf(
      found.map((prediction, id) => ({ ...prediction, id })),
      model.faces,
    );
  } catch (error) {
    return (error as { code?: string } | undefined)?.code === 'no-face' ? { kind: 'no-face' } : failure(error);
  }
}
