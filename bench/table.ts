import { deviation, mean } from '../lib/ordinal/math/numbers';

/** Prints a Markdown table a row at a time, so that a run that is cut short has shown what it reached. */
export function table(title: string, columns: readonly string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** The mean ± the sample's standard deviation, with about three digits. */
export function spread(values: readonly number[]): string {
  const decimals = mean(values) < 2 ? 3 : mean(values) < 100 ? 2 : 0;
  const sampleDeviation = deviation(values) * Math.sqrt(values.length / (values.length - 1));
  return `${mean(values).toFixed(decimals)} ± ${sampleDeviation.toFixed(decimals)}`;
}
