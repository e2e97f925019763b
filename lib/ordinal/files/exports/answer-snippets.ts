/** The part of the exports' scripts that goes from a graph's outputs to the answer, as inference/answer.ts does. */
import { unsureLimit } from '../../math/unsure';
import { boundsOf, isRange, spansOf } from '../../math/units';
import { scoresOrConfusion } from '../../math/validation-scores';
import type { ModelFile } from '../model-file';

/** What that part reads from rung.json, besides the labels and the calibration. */
export function answerSettings({ manifest, places = [] }: Pick<ModelFile, 'manifest' | 'places'>): object {
  const { scale, calibration, familiarDistance, rule } = manifest;
  const { estimates } = calibration;
  const { levels } = scale;
  const spans = spansOf(scale);
  const ends = [levels[0], levels[levels.length - 1]].flatMap(boundsOf).filter(Number.isFinite);
  const outer = typeof estimates === 'object' ? [...ends, ...estimates.seen] : [];
  return {
    familiarDistance,
    places: places.map(({ usual, limit }) => ({ usual, limit })),
    unsureLimit: unsureLimit(calibration, scoresOrConfusion(manifest).scores),
    rule,
    numbers: spans && {
      spans,
      // JSON has no infinity.
      bounds: levels.map((level) => boundsOf(level).map((end) => Math.min(1e308, Math.max(-1e308, end)))),
      ranges: levels.map(isRange),
      outer: outer.length > 0 ? [Math.min(...outer), Math.max(...outer)] : undefined,
    },
  };
}

export const PYTHON_ANSWER = `def clamp(value: float, low: float, high: float) -> float:
    return min(high, max(low, value))


def along(xs: list[float], ys: list[float], x: float, slope: float = 0) -> float:
    """The straight lines through some points, which go on at a slope beyond their ends."""
    at = sum(knot <= x for knot in xs)
    if 0 < at < len(xs):
        slope = (ys[at] - ys[at - 1]) / (xs[at] - xs[at - 1])
    return ys[max(0, at - 1)] + slope * (x - xs[max(0, at - 1)])


def level_of(score: float) -> int:
    return int(clamp(math.floor(score + 0.5), 0, len(about["labels"]) - 1))


def value_of(score: float) -> float:
    return along([-0.5, 0, 0.5], about["numbers"]["spans"][level_of(score)], score - level_of(score))


def ends_of(low: int, high: int) -> list[float]:
    """The numbers that an interval of levels reaches."""
    numbers = about["numbers"]
    return [clamp(end, *numbers["bounds"][level]) for level in (low, high) for end in numbers["spans"][level]]


def calibrated(score: float, widen: float) -> tuple[list[float], int, int, list[float]]:
    """The probabilities, the interval's levels, and the estimate followed by the numbers that its interval holds."""
    calibration, numbers, level = about["calibration"], about.get("numbers"), level_of(score)
    cuts, curves = calibration["cuts"], calibration.get("estimates")
    spread = widen * math.exp(along(calibration["spread"]["at"], calibration["spread"]["logs"], score))
    probabilities = np.diff([0, *((1 + math.tanh((cut - score) / spread / 2)) / 2 for cut in cuts), 1]).tolist()
    floor = min(calibration["floor"] / widen, 1 / 3) if widen > 1 else calibration["floor"]
    low = high = level
    while low > 0 and probabilities[low - 1] >= floor:
        low -= 1
    while high < len(cuts) and probabilities[high + 1] >= floor:
        high += 1
    if numbers is None:
        return probabilities, low, high, []
    if curves is None and all(numbers["ranges"]):
        reach = spread * math.log((1 + calibration["coverage"]) / (1 - calibration["coverage"]))
        start, end = (along(cuts, [k + 0.5 for k in range(len(cuts))], score + by, 1) for by in (-reach, reach))
        return probabilities, low, high, [value_of(each) for each in (score, min(start, len(cuts)), max(end, 0))]
    centre = along(curves["at"], curves["centre"], score) if isinstance(curves, dict) else value_of(score)
    value = clamp(centre, *numbers["bounds"][level]) if numbers["ranges"][level] else value_of(score)
    if not isinstance(curves, dict):
        return probabilities, low, high, [value, *ends_of(low, high)]
    reach = widen * along(curves["at"], curves["reach"], score)
    held = [value, *(clamp(centre + by, *numbers["outer"]) for by in (-reach, reach))]
    knots = [each for span in numbers["spans"] for each in span]
    sign, scores = math.copysign(1, knots[-1] - knots[0]), [k // 3 + (k % 3 - 1) / 2 for k in range(len(knots))]
    reached = [along([sign * knot for knot in knots], scores, sign * each) for each in (min(held), max(held))]
    return probabilities, min(level, level_of(min(reached) + 1e-9)), max(level, level_of(max(reached) - 1e-9)), held


def answer(score: float, distances: list[float]) -> dict[str, object]:
    labels, level, widening = about["labels"], level_of(score), about["calibration"].get("widening")
    novelty, widen = distances[0] / about["familiarDistance"], 1.0
    if widening and novelty > widening["from"]:
        for place, distance in zip(about["places"], distances[1:]):
            knots = [0, place["usual"], place["limit"]]
            novelty = min(novelty, along(knots, [0, widening["from"], 1], distance, 1 / place["limit"]))
    if widening and novelty > widening["from"]:
        novelty = max(novelty, max(-score, score - len(labels) + 1) / max(1, (len(labels) - 1) / 4))
        widen = 1 + widening["slope"] * (novelty / widening["from"] - 1) if novelty <= 1 else 1
    probabilities, low, high, held = calibrated(score, widen)
    if widening and novelty > 1:
        probabilities, low, high = [1 / len(labels)] * len(labels), 0, len(labels) - 1
        held = held and held + ends_of(low, high)
    result: dict[str, object] = {"label": labels[level]}
    if held:
        result["estimate"] = {"value": held[0], "low": min(held), "high": max(held)}
    if rule := about.get("rule"):
        flagged = score >= rule["cut"] if "atLeast" in rule else score <= rule["cut"]
        result["rule"] = "unfamiliar" if novelty > 1 else "yes" if flagged else "no"
    return result | {
        "interval": {"low": low, "high": high, "coverage": about["calibration"]["coverage"]},
        "unsure": novelty <= 1 and sum(each * abs(k - level) for k, each in enumerate(probabilities)) > about["unsureLimit"],
        "unfamiliar": novelty > 1,
        "probabilities": probabilities,
        "novelty": novelty,
        "score": score,
        "level": level,
    }
`;

export const JAVASCRIPT_ANSWER = `const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** The straight lines through some points, which go on at a slope beyond their ends. */
function along(xs, ys, x, slope = 0) {
  const at = xs.filter((knot) => knot <= x).length, from = Math.max(0, at - 1);
  return ys[from] + (at > 0 && at < xs.length ? (ys[at] - ys[from]) / (xs[at] - xs[from]) : slope) * (x - xs[from]);
}

function answerOf({ labels, calibration, numbers, familiarDistance, places, unsureLimit, rule }, score, distances) {
  const { cuts, coverage, widening, estimates: curves } = calibration, top = labels.length - 1;
  const levelOf = (each) => clamp(Math.floor(each + 0.5), 0, top), level = levelOf(score);
  const valueOf = (each) => along([-0.5, 0, 0.5], numbers.spans[levelOf(each)], each - levelOf(each));
  const endsOf = (...levels) => levels.flatMap((k) => numbers.spans[k].map((end) => clamp(end, ...numbers.bounds[k])));

  let novelty = distances[0] / familiarDistance;
  const isFar = () => novelty > (widening?.from ?? Infinity);
  if (isFar()) novelty = Math.min(novelty, ...places.map(({ usual, limit }, i) => along([0, usual, limit], [0, widening.from, 1], distances[i + 1], 1 / limit)));
  if (isFar()) novelty = Math.max(novelty, Math.max(-score, score - top) / Math.max(1, top / 4));
  const widen = isFar() && novelty <= 1 ? 1 + widening.slope * (novelty / widening.from - 1) : 1;

  const spread = widen * Math.exp(along(calibration.spread.at, calibration.spread.logs, score));
  const below = [0, ...cuts.map((cut) => 1 / (1 + Math.exp((score - cut) / spread))), 1];
  const floor = widen > 1 ? Math.min(calibration.floor / widen, 1 / 3) : calibration.floor;
  let probabilities = labels.map((_, k) => below[k + 1] - below[k]), low = level, high = level;
  while (low > 0 && probabilities[low - 1] >= floor) low--;
  while (high < top && probabilities[high + 1] >= floor) high++;

  // The estimate, followed by the numbers that its interval holds.
  let held;
  if (numbers && !curves && numbers.ranges.every(Boolean)) {
    const reach = spread * Math.log((1 + coverage) / (1 - coverage));
    const [start, end] = [-reach, reach].map((by) => along(cuts, cuts.map((_, k) => k + 0.5), score + by, 1));
    held = [score, Math.min(start, top), Math.max(end, 0)].map(valueOf);
  } else if (numbers) {
    const centre = typeof curves === 'object' ? along(curves.at, curves.centre, score) : valueOf(score);
    held = [numbers.ranges[level] ? clamp(centre, ...numbers.bounds[level]) : valueOf(score)];
    if (typeof curves === 'object') {
      const reach = widen * along(curves.at, curves.reach, score), knots = numbers.spans.flat(), sign = Math.sign(knots.at(-1) - knots[0]);
      held.push(...[-reach, reach].map((by) => clamp(centre + by, ...numbers.outer)));
      const reached = held.map((each) => along(knots.map((knot) => sign * knot), knots.map((_, k) => Math.floor(k / 3) + ((k % 3) - 1) / 2), sign * each));
      [low, high] = [Math.min(level, levelOf(Math.min(...reached) + 1e-9)), Math.max(level, levelOf(Math.max(...reached) - 1e-9))];
    } else held.push(...endsOf(low, high));
  }
  if (widening && novelty > 1) {
    [probabilities, low, high] = [labels.map(() => 1 / labels.length), 0, top];
    held?.push(...endsOf(low, high));
  }
  return {
    label: labels[level],
    ...(held && { estimate: { value: held[0], low: Math.min(...held), high: Math.max(...held) } }),
    ...(rule && { rule: novelty > 1 ? 'unfamiliar' : ('atLeast' in rule ? score >= rule.cut : score <= rule.cut) ? 'yes' : 'no' }),
    interval: { low, high, coverage },
    unsure: novelty <= 1 && probabilities.reduce((sum, each, k) => sum + each * Math.abs(k - level), 0) > unsureLimit,
    unfamiliar: novelty > 1,
    ...{ probabilities, novelty, score, level },
  };
}
`;
