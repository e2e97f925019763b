/** Makes the scale for a set's labels, whether they are of pictures or of boxes. */
import { RungError } from '../math/errors';
import { distinct } from '../math/lists';
import { isMissing, scaleFromLabels, type LabelledScale } from '../scale/from-labels';
import { quote, some, tidy } from '../text/typed';
import { amongKnown } from './evidence';
import { strayNumbers, strayText, type Strays } from './scale-questions';
import type { ReadSettings } from './types';

export interface PlacedLabels {
  made: LabelledScale;
  strays?: Strays;
  notes: string[];
  isIgnored: (label: string) => boolean;
  /** Why a label has no level. It ends the sentence "Row 3 gives a.jpg …". */
  causeOf: (label: string) => string;
}

function scaleOf(labels: readonly string[], settings: ReadSettings, file: string): LabelledScale {
  try {
    return scaleFromLabels(labels, settings);
  } catch (error) {
    throw error instanceof RungError ? new RungError(error.code, `${file}: ${error.message}`) : error;
  }
}

export function placeLabels(texts: readonly string[], settings: ReadSettings, file: string): PlacedLabels {
  const strays = strayNumbers(texts, settings);
  const made = scaleOf(texts, { ...settings, ignore: settings.ignore ?? strays?.far }, file);
  const labelled = distinct([...(settings.knownLevels ?? []), ...made.scale.levels.map(({ label }) => label)]);
  const levels = labelled.length > 0 ? `the levels ${some(labelled)}` : 'the scale';
  return {
    made,
    strays,
    notes: [
      ...(strays && settings.ignore ? [`${strayText(strays)}, but nothing says to leave that out.`] : []),
      ...made.repairs.map(
        ([date, range]) => `${quote(date)} was read as ${range}, which spreadsheets turn into a date.`,
      ),
    ],
    isIgnored: amongKnown(settings.ignore),
    causeOf: (label) =>
      isMissing(tidy(label)) ? 'no label' : `the label ${quote(label)}, which does not fit ${levels}`,
  };
}
