/** A model for another runtime: a zip of its graph, its labels and preprocessing, and code that uses them. */
import { WHOLE } from '../../math/boxes';
import { refuse } from '../../math/errors';
import type { ExportFormat } from '../../math/types';
import { FACE_TEMPLATE } from '../../models/detector';
import { WEIGHT_LICENCES } from '../built-in';
import { download } from '../download';
import { readModelFile } from '../model-file';
import { storedManifest } from '../write-model';
import { writeArchive } from '../zip/write';
import { answerSettings } from './answer-snippets';
import { graphsOf } from './graph';
import { writeOnnx } from './onnx';
import { SNIPPETS } from './snippets';
import { writeTfjs } from './tfjs';

/** `models` is the address of the site's models, whose licences go along. */
export async function exportModel(saved: Blob, format: ExportFormat, models: string): Promise<Blob> {
  if (!Object.hasOwn(SNIPPETS, format)) refuse(`"${format}" is no format. Choose onnx or tfjs.`);
  const file = await readModelFile(saved, 'The model');
  // The scripts read rung.json in the terms of the stored manifest.
  const { name, date, note, scale, preprocessing, calibration, finder } = storedManifest(file);
  const { view, width, height, decoding, valueRange, region = WHOLE } = preprocessing;
  const labels = scale.levels.map(({ label }) => label);
  const facePoints = view === 'face' ? FACE_TEMPLATE : undefined;
  const about = JSON.stringify(
    {
      ...{ name, date, note, labels, view, width, height, region, decoding, valueRange, facePoints, finder },
      ...{ scale, calibration, ...answerSettings(file) },
    },
    null,
    2,
  );
  const graphs = graphsOf(file).flatMap((graph) =>
    Object.entries(format === 'onnx' ? { [`${graph.name}.onnx`]: writeOnnx(graph, about) } : writeTfjs(graph)),
  );
  const licences = await download(`${models}${WEIGHT_LICENCES}`, (bytes) => new TextDecoder().decode(bytes));
  return writeArchive(
    { ...Object.fromEntries(graphs), 'rung.json': about, ...SNIPPETS[format], 'LICENCES.txt': licences },
    'application/zip',
  );
}
