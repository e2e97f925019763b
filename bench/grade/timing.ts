/** Times whole programs, from their start to their end, on chosen cores. It needs Linux's taskset and GNU time. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { range } from '../../lib/ordinal/math/numbers';

/** Processes that run at once, each on its cores. Together they print a JSON line with a `score` for each picture. */
export type Contestant = { cores: readonly number[]; command: readonly string[] }[];

export interface Timing {
  seconds: number;
  /** The largest process's peak resident memory. */
  megabytes: number;
  scores: number[];
}

/** The first two cores that this process may use. */
export function twoCores(): number[] {
  const [, list] = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8')) ?? [];
  const cores = list.split(',').flatMap((span) => {
    const [first, last = first] = span.split('-').map(Number);
    return range(last - first + 1).map((i) => first + i);
  });
  assert.ok(cores.length >= 2, 'This benchmark needs two cores.');
  return cores.slice(0, 2);
}

export async function time(contestant: Contestant, pictures: number): Promise<Timing> {
  const start = performance.now();
  const outputs = await Promise.all(
    contestant.map(({ cores, command }) =>
      promisify(execFile)('taskset', ['-c', cores.join(), 'time', '-f', '\npeak %M', ...command], { maxBuffer: 1e9 }),
    ),
  );
  const seconds = (performance.now() - start) / 1000;
  const lines = outputs.flatMap(({ stdout }) => stdout.trim().split('\n'));
  const scores = lines.map((line) => (JSON.parse(line) as { score: number }).score);
  assert.equal(scores.filter(Number.isFinite).length, pictures, `${contestant[0].command[1]} left pictures ungraded.`);
  const kilobytes = outputs.map(({ stderr }) => Number(/peak (\d+)\s*$/.exec(stderr)?.[1]));
  return { seconds, megabytes: (1024 * Math.max(...kilobytes)) / 1e6, scores };
}
