/** A share of the pictures that depends on nothing but each one's path. */
import { createHash } from 'node:crypto';
import { InvalidArgumentError } from 'commander';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export function shardOf(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give i/n, with i from 1 to n, such as 2/8.');
}

/** A Mac and Linux may spell an accent in the same name differently. */
export function isInShard(key: string, { index, count }: Shard): boolean {
  return createHash('sha256').update(key.normalize()).digest().readUIntBE(0, 6) % count === index - 1;
}
