/** Writes Google's weights, from Google's pinned packages, to public/models/. None of their code runs. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { WeightFile } from '../lib/ordinal/files/safetensors';
import { writeSafetensors } from '../lib/ordinal/files/write-model';
import { importBlazeFace } from './models/blazeface';
import { importMobileNet } from './models/mobilenet';
import { readTflite } from './models/tflite';

/** The packed assets hold a label map first, as the package's loader script lists. */
const SSD_OFFSET = 184;
const FOLDER = new URL('../public/models/', import.meta.url);

function packaged(path: string): Uint8Array {
  return readFileSync(createRequire(import.meta.url).resolve(path));
}

function write(name: string, file: WeightFile): void {
  writeFileSync(
    new URL(`${name}.safetensors`, FOLDER),
    writeSafetensors(file, () => 'F16'),
  );
}

mkdirSync(FOLDER, { recursive: true });
const ssd = packaged('@mediapipe/objectron/objectron_solution_packed_assets.data').subarray(SSD_OFFSET);
write('mobilenet-v2', { weights: importMobileNet(readTflite(ssd)), metadata: {} });
for (const range of ['short', 'full']) {
  const detector = packaged(`@mediapipe/face_detection/face_detection_${range}_range.tflite`);
  write(`blazeface-${range}`, importBlazeFace(readTflite(detector)));
}

const notice = readFileSync('NOTICE', 'utf8');
const aboutWeights = notice.slice(0, notice.indexOf('Code of others'));
writeFileSync(new URL('licences.txt', FOLDER), `${aboutWeights}${readFileSync('LICENSE', 'utf8')}`);
