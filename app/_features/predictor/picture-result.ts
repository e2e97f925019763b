import { messageOf, type Box, type Model, type Prediction } from '@/lib/ordinal';

/** A face narrower than this many pixels has too little detail to read. */
const SMALLEST_FACE = 40;

/** One thing seen: a face, or a whole picture. */
export interface ShownPrediction extends Prediction {
  /** Stays with a face from frame to frame. */
  id: number;
  box?: Box;
}

export type PictureResult =
  /** `small` holds the faces that were found beside those read, but are too small. */
  | { kind: 'predicted'; predictions: ShownPrediction[]; small: Box[] }
  | { kind: 'too-small'; small: Box[] }
  | { kind: 'no-face' }
  | { kind: 'failed'; message: string };

export function resultOf(found: ShownPrediction[], faces: boolean): PictureResult {
  if (found.length === 0) return { kind: 'no-face' };
  const small = faces ? found.flatMap(({ box }) => (box && box.width < SMALLEST_FACE ? [box] : [])) : [];
  const predictions = found.filter(({ box }) => !box || !small.includes(box));
  return predictions.length > 0 ? { kind: 'predicted', predictions, small } : { kind: 'too-small', small };
}

export function failure(error: unknown): PictureResult {
  return { kind: 'failed', message: messageOf(error) };
}

export async function predictPicture(model: Model, picture: File): Promise<PictureResult> {
  try {
    const found = model.faces ? await model.predictFaces(picture) : [await model.predict(picture)];
    return resultOf(
      found.map((prediction, id) => ({ ...prediction, id })),
      model.faces,
    );
  } catch (error) {
    return (error as { code?: string } | undefined)?.code === 'no-face' ? { kind: 'no-face' } : failure(error);
  }
}
