import { readRows, type Row } from './data';

export interface Guess {
  readonly years: number;
  /** Only Rung gives these. */
  readonly level?: number;
  readonly interval?: { low: number; high: number };
  readonly isFlagged?: boolean;
}

export interface Guessed {
  readonly columns: Row['columns'];
  /** Null where no face was found. */
  readonly guess: Guess | null;
}

export async function guessAll(
  path: string,
  rows: number,
  guess: (image: Blob) => Promise<Guess | undefined>,
  leastAge?: number,
): Promise<Guessed[]> {
  const results: Guessed[] = [];
  for (const { columns, image } of await readRows(path, rows))
    if (!leastAge || Math.max(Number(columns.label), Number(columns.apparent)) >= leastAge)
      results.push({ columns, guess: (await guess(image)) ?? null });
  return results;
}
