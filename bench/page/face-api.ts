/** face-api.js with its tiny detector, landmarks to align by, and the age network. */
import * as faceapi from '@vladmandic/face-api';
import { best } from '../../lib/ordinal/core/numbers';
import { guessAll, type Guessed } from './ages';
import { toCanvas } from './data';

const MODELS = '/node_modules/@vladmandic/face-api/model';

export async function guessAges(path: string, rows: number, backend: string): Promise<Guessed[]> {
  const tf = faceapi.tf as unknown as {
    setWasmPaths(folder: string): void;
    setBackend(name: string): Promise<boolean>;
  };
  tf.setWasmPaths('/sdk/');
  if (!(await tf.setBackend(backend))) throw new Error(`The ${backend} back end does not start.`);
  const { tinyFaceDetector, faceLandmark68Net, ageGenderNet } = faceapi.nets;
  await Promise.all([tinyFaceDetector, faceLandmark68Net, ageGenderNet].map((net) => net.loadFromUri(MODELS)));
  // The faces of both sets are near, which suits a small input.
  const options = new faceapi.TinyFaceDetectorOptions({ inputSize: 160, scoreThreshold: 0.3 });
  return guessAll(path, rows, async (image) => {
    const faces = await faceapi
      .detectAllFaces(await toCanvas(image), options)
      .withFaceLandmarks()
      .withAgeAndGender();
    return faces.length > 0 ? { years: best(faces, ({ detection }) => -detection.box.area).age } : undefined;
  });
}
