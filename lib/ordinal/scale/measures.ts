/** Units of measure in labels, so that `6 months` is less than `2 years`, and `1 day` is not `1 week`. */
import { distinct } from '../math/lists';
import { tidy } from '../text/typed';
import { splitUnit } from './numbers';

interface Measure {
  readonly kind: string;
  /** In the kind's base unit. */
  readonly size: number;
}

const DAY = 86_400;
const SIZES: Record<string, Record<string, number>> = {
  time: {
    's sec second': 1,
    'min minute': 60,
    'h hr hour': 3600,
    'd day': DAY,
    'w wk week': 7 * DAY,
    'mo month': (365.25 / 12) * DAY,
    'y yr year': 365.25 * DAY,
  },
  mass: { mg: 0.001, 'g gram': 1, kg: 1000, 'oz ounce': 28.35, 'lb pound': 453.6 },
  length: { 'um μm': 1e-6, mm: 0.001, cm: 0.01, m: 1, km: 1000, 'in inch inche': 0.0254, ft: 0.3048 },
  volume: { ml: 0.001, cl: 0.01, dl: 0.1, l: 1 },
};

const MEASURES = new Map(
  Object.entries(SIZES).flatMap(([kind, sizes]) =>
    Object.entries(sizes).flatMap(([names, size]) => {
      const measure: Measure = { kind, size };
      return names.split(' ').map((name) => [name, measure] as const);
    }),
  ),
);

export function measureNamed(word: string): Measure | undefined {
  return MEASURES.get(word.toLowerCase().replace(/(?<=..)s$/, ''));
}

/** Whether labels such as `6 months` and `2 years` name more than one unit. */
export function mixesUnits(labels: readonly string[]): boolean {
  const units = distinct(labels.flatMap((label) => splitUnit(tidy(label)).unit ?? []));
  return distinct(units.map((unit) => measureNamed(unit) ?? unit.toLowerCase())).length > 1;
}
