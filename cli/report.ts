/** The report of `rung evaluate`. */
import { basename } from 'node:path';
import type { Evaluation, LabelledPicture, Model, Prediction, Problem } from '../lib/ordinal';
import { worstFirst } from '../lib/ordinal/basics';
import { REPORT_PICTURES, writeReport } from '../lib/ordinal/formats';
import { scoredSamples, thumbnailOf } from '../lib/ordinal/node';
import { counted, share } from '../lib/ordinal/wording';

interface Measured {
  /** The model, as the command line named it. */
  source: string;
  model: Model;
  evaluation: Evaluation;
  answers: readonly (LabelledPicture & { prediction: Prediction })[];
  problems: readonly Problem[];
}

export async function reportOf(measured: Measured, flags: { pictures?: boolean; by?: string[] }): Promise<Blob> {
  const { source, model, evaluation, answers, problems } = measured;
  const { scale, faces, report, input, region } = model;
  const scored = scoredSamples(scale, answers);
  const pictures = [];
  for (const sample of flags.pictures ? worstFirst(scored).slice(0, REPORT_PICTURES) : []) {
    const jpeg = await thumbnailOf(sample.image as Blob, sample.name);
    pictures.push({ ...sample, address: `data:image/jpeg;base64,${jpeg.toString('base64')}` });
  }
  return writeReport({
    title: basename(source, '.rung'),
    model: source === 'age' ? 'the age model' : basename(source),
    date: new Date(),
    ...{ scale, faces, report, evaluation, scored, pictures },
    groupBy: flags.by,
    settings: [
      ['Input size', `${input.width} × ${input.height} pixels`],
      ...(region ? [['Crop region', `${share(region.width)} × ${share(region.height)}`] as const] : []),
    ],
    warnings:
      problems.length > 0 ? [`The figures leave out ${counted(problems.length, 'picture')} that got no answer.`] : [],
  });
}
