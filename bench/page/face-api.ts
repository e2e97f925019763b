/** face-api.js with its tiny detector, landmarks to align by, and the age network. */
import * as faceapi from '@vladmandic/face-api';
import { best } from '../../lib/ordinal/math/numbers';
import { guessAll, type Guessed } from './ages';
import type { Reader } from './camera';
import { toCanvas } from './data';

const MODELS = '/node_modules/@vladmandic/face-api/model';

// The faces of the benchmarks are near, which suits a small input.
const DETECTOR = new faceapi.TinyFaceDetectorOptions({ inputSize: 160, scoreThreshold: 0.3 });
const { tinyFaceDetector, faceLandmark68Net, ageGenderNet } = faceapi.nets;

async function start(backend: string, nets: readonly faceapi.NeuralNetwork<unknown>[]): Promise<void> {
  const tf = faceapi.tf as unknown as {
    setWasmPaths(folder: string): void;
    setBackend(name: string): Promise<boolean>;
  };
  tf.setWasmPaths('/sdk/');
  if (!(await tf.setBackend(backend))) throw new Error(`The ${backend} back end does not start.`);
  await Promise.all(nets.map((net) => net.loadFromUri(MODELS)));
}

/** Its fastest way to an age, which does without the landmarks. */
export async function openReader(backend: string): Promise<Reader> {
  await start(backend, [tinyFaceDetector, ageGenderNet]);
  return async (frame) => (await faceapi.detectAllFaces(frame, DETECTOR).withAgeAndGender())[0]?.age;
}

export async function guessAges(path: string, rows: number, backend: string): Promise<Guessed[]> {
  await start(backend, [tinyFaceDetector, faceLandmark68Net, ageGenderNet]);
  return guessAll(path, rows, async (image) => {
    const faces = await faceapi
      .detectAllFaces(await toCanvas(image), DETECTOR)
      .withFaceLandmarks()
      .withAgeAndGender();
    return faces.length > 0 ? { years: best(faces, ({ detection }) => -detection.box.area).age } : undefined;
  });
}
