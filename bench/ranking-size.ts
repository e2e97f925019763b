/** One row of `bench/ranking.ts scale`. It has a process of its own, for its peak memory. */
import { join } from 'node:path';
import { range } from '../lib/ordinal/math/numbers';
import { rung } from '../scripts/testing/node-library';

const COMPARISONS = 1000;
const [folder, count] = process.argv.slice(2);

const pictures = range(Number(count)).map((i) => ({ name: String(i), image: join(folder, `${i}.webp`) }));
let start = performance.now();
const lap = (): number => -start + (start = performance.now());

const ranking = await rung.createRanking({ pictures });
const created = lap();
const pairs = [] as number[];
while (pairs.length <= COMPARISONS) {
  const [higher, lower] = await ranking.nextPair();
  await ranking.add({ higher, lower });
  pairs.push(lap());
}
await ranking.scores();
const figures = [created / 1000, Math.max(...pairs), lap(), (1024 * process.resourceUsage().maxRSS) / 1e6];
ranking.dispose();
console.log(figures.map(Math.round).join());
