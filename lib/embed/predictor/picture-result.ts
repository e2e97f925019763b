import { messageOf, RungError, type Box, type Model, type Prediction, type Preview } from '@/lib/ordinal';

/** A face narrower than this many pixels has too little detail to read. */
const SMALLEST_FACE = 40;

/** One thing seen: a face, an object, or a whole picture. */
export interface ShownPrediction extends Prediction {
  /** Stays with a face from frame to frame. */
  id: number;
  box?: Box;
}

/** Faces that have no answer, because they are too small or too unclear. */
export interface LeftOut {
  small: Box[];
  unclear: Box[];
}

export type PictureResult = { preview?: Preview } & (
  | ({ kind: 'predicted'; predictions: ShownPrediction[] } & LeftOut)
  | ({ kind: 'too-small' | 'no-face' | 'no-object' } & LeftOut)
  /** The picture is at fault. */
  | { kind: 'refused'; message: string }
  /** Something else is, such as a download, so another try may work. */
  | { kind: 'failed'; message: string }
);

/** The words for a result that has no answer. */
export const UNANSWERED = {
  'no-face': 'noFace',
  'no-object': 'noObject',
  'too-small': 'tooSmall',
  refused: 'unreadable',
  failed: 'notReadYet',
  video: 'video',
} as const;

export function resultOf(found: ShownPrediction[], faces: boolean, unclear: Box[] = []): PictureResult {
  const small = faces ? found.flatMap(({ box }) => (box && box.width < SMALLEST_FACE ? [box] : [])) : [];
  const predictions = found.filter(({ box }) => !box || !small.includes(box));
  if (predictions.length > 0) return { kind: 'predicted', predictions, small, unclear };
  return { kind: !faces ? 'no-object' : small.length > 0 ? 'too-small' : 'no-face', small, unclear };
}

export async function predictPicture(model: Model, picture: File): Promise<PictureResult> {
  let preview: Preview | undefined;
  let unclear: Box[] | undefined;
  const options = {
    onPreview: (made: Preview) => (preview = made),
    onUnclear: (boxes: Box[]) => (unclear = boxes),
  };
  try {
    const found =
      model.faces || model.objects
        ? await model.predictObjects(picture, options)
        : [await model.predict(picture, options)];
    const shown = found.map((prediction, i) => ({ ...prediction, id: i + 1 }));
    return { ...resultOf(shown, model.faces, unclear), preview };
  } catch (error) {
    const refused = error instanceof RungError && ['bad-input', 'limit'].includes(error.code);
    return { kind: refused ? 'refused' : 'failed', message: messageOf(error) };
  }
}
