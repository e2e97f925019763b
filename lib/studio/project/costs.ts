/** Own costs belong to levels, not to places on the scale, so they follow when the levels are reordered. */
import type { Metric } from '../../ordinal/basics';
import type { MetricKind } from '../../ordinal/wording';
import type { Change } from './changes';
import { setSettings } from './model-files';
import type { Contents, Project } from './records';

export function ownCostsOf(metric: Metric): number[][] | undefined {
  return typeof metric === 'object' && 'costs' in metric ? metric.costs : undefined;
}

/** The project's metric in the order of its levels. Nothing, if a level has no costs yet. */
export function metricOf({ levels, settings: { metric, costLevelIds = [] } }: Project): Metric | undefined {
  const costs = ownCostsOf(metric);
  if (!costs) return metric;
  const places = levels.map(({ id, replaces = [] }) =>
    costLevelIds.findIndex((other) => other === id || (!costLevelIds.includes(id) && other === replaces[0]?.id)),
  );
  if (places.includes(-1) || costs.length !== costLevelIds.length) return undefined;
  return { costs: places.map((truth) => places.map((answer) => costs[truth][answer])) };
}

/** `metric` is in the order of the project's levels. */
export function setMetric(contents: Contents, metric: Metric): Change {
  return setSettings(contents, {
    metric,
    costLevelIds: ownCostsOf(metric) && contents.project.levels.map(({ id }) => id),
  });
}

/** Costs that grow by `low` for each level that the answer is too low, and by `high` for each that it is too high. */
export function slopedCosts(levelCount: number, low = 1, high = 1): number[][] {
  const levels = Array.from({ length: levelCount }, (_, level) => level);
  return levels.map((truth) => levels.map((answer) => Math.abs(answer - truth) * (answer < truth ? low : high)));
}

export function defaultMetric(kind: MetricKind, levelCount: number): Metric {
  if (kind === 'within') return { within: levelCount > 2 ? 1 : 0 };
  return kind === 'costs' ? { costs: slopedCosts(levelCount) } : kind;
}
