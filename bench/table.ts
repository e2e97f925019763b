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
