/** The plot of answer against label, as SVG. The studio and the report show the same one. */
import { groupBy } from '../math/lists';
import { mean, range } from '../math/numbers';
import type { ScoredSample } from '../math/scored';
import type { Scale } from '../math/types';
import { spansOf, valueOfScore } from '../math/units';
import { counted } from '../text/amounts';
import { showsNumbers } from '../text/answer-text';
import { markup, type Markup } from '../files/html';
import { namedInUnit } from '../text/step';

const SIDE = 360;
const MARGIN = { left: 58, top: 14, right: 16, bottom: 48 };
/** Pictures that fall into one of this many cells a side share a dot, so the plot's size has a limit. */
const CELLS = 60;
const RADIUS = { least: 2.6, most: 9 };

export const PLOT_NOTE =
  'Answers are drawn before they are rounded to a label. A larger dot is more pictures. On the dashed line the answer equals the label; above it the answer is too high.';

export function hasAnswerPlot(scale: Scale): boolean {
  return showsNumbers(scale) && spansOf(scale) !== undefined;
}

/** Round numbers within the span, at most about eight. */
function ticksOf(low: number, high: number): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / 7));
  const step = power * ([1, 2, 5].find((factor) => (high - low) / (factor * power) <= 7) ?? 10);
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((i) => (first + i) * step || 0);
}

/** For a scale that `hasAnswerPlot`. It takes the colour of the text around it, and `--color-accent` for the dots. */
export function answerPlot(scored: readonly ScoredSample[], scale: Scale): Markup {
  const points = scored.map(({ truth, score, value, estimate }) => ({
    x: value ?? valueOfScore(scale, truth) ?? 0,
    y: estimate ?? valueOfScore(scale, score) ?? 0,
  }));
  const numbers = [...points.flatMap(({ x, y }) => [x, y]), ...(spansOf(scale) ?? []).map(([, at]) => at)];
  const least = numbers.reduce((a, b) => Math.min(a, b));
  const most = numbers.reduce((a, b) => Math.max(a, b));
  const low = least - 0.04 * (most - least);
  const high = most + 0.04 * (most - least);
  const share = (number: number): number => (number - low) / (high - low);
  const across = (number: number): string => (MARGIN.left + SIDE * share(number)).toFixed(1);
  const down = (number: number): string => (MARGIN.top + SIDE * (1 - share(number))).toFixed(1);

  const cells = [...groupBy(points, ({ x, y }) => [x, y].map((at) => Math.floor(CELLS * share(at))).join()).values()];
  const fullest = Math.max(1, ...cells.map(({ length }) => length));
  const growth = Math.min(RADIUS.least, RADIUS.most / Math.sqrt(fullest));
  const dots = cells.map((cell) => {
    const radius = Math.max(RADIUS.least, growth * Math.sqrt(cell.length)).toFixed(1);
    return markup`<circle cx="${across(mean(cell.map(({ x }) => x)))}" cy="${down(mean(cell.map(({ y }) => y)))}" r="${radius}"/>`;
  });
  const right = MARGIN.left + SIDE;
  const bottom = MARGIN.top + SIDE;
  const ticks = ticksOf(low, high).map((tick) => {
    const text = tick.toLocaleString('en', { maximumSignificantDigits: 6 });
    return markup`<path d="M${across(tick)} ${MARGIN.top}V${bottom}M${MARGIN.left} ${down(tick)}H${right}" stroke="currentColor" opacity=".14"/>
<text x="${across(tick)}" y="${bottom + 18}">${text}</text>
<text x="${MARGIN.left - 6}" y="${down(tick)}" dy=".35em" text-anchor="end">${text}</text>`;
  });
  const name = `The model’s answer against the label, for ${counted(scored.length, 'picture')}`;
  return markup`<svg role="img" aria-label="${name}" viewBox="0 0 ${right + MARGIN.right} ${bottom + MARGIN.bottom}" font-size="13" fill="currentColor" text-anchor="middle">
${ticks}
<path d="M${MARGIN.left} ${bottom}L${right} ${MARGIN.top}" stroke="currentColor" stroke-dasharray="5 4" opacity=".7"/>
<g fill="var(--color-accent)" fill-opacity=".55">${dots}</g>
<text x="${MARGIN.left + SIDE / 2}" y="${bottom + 40}" font-weight="600">${namedInUnit('Label', scale.unit)}</text>
<text transform="translate(14 ${MARGIN.top + SIDE / 2}) rotate(-90)" font-weight="600">${namedInUnit('Answer', scale.unit)}</text>
</svg>`;
}
