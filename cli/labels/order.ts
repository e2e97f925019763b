/** A model that is trained on levels in the wrong order is wrong, so a guess at the order is never taken unasked. */
import { createInterface } from 'node:readline/promises';
import type { Scale } from '../../lib/ordinal';
import { EXIT, UsageError } from '../errors';
import { printable } from '../terminal';
import { shellWord } from './describe';
import { wordsFor } from './flags';

export async function confirmOrder({ levels }: Scale): Promise<void> {
  const order = levels.map(({ label }) => label);
  if (process.stdin.isTTY && process.stderr.isTTY) {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    terminal.on('SIGINT', () => process.exit(EXIT.interrupted));
    const closed = new Promise<string>((resolve) => terminal.on('close', () => resolve('')));
    const asked = terminal.question(printable(`Is this the order, lowest first: ${order.join(', ')}? [y/N] `));
    const answer = await Promise.race([asked.catch(() => ''), closed]);
    terminal.close();
    if (/^y(es)?$/i.test(answer.trim())) return;
  }
  const flag = wordsFor({ order }, []).map(shellWord).join(' ');
  throw new UsageError(`The order of the levels is only a guess. Give it, lowest first, as in: ${flag}`);
}
