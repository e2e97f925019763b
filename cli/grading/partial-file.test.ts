import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../testing/run';
import { PartialFile } from './partial-file';

const { at } = scratch();
const output = { kind: 'file', name: 'out.csv', path: at('out.csv') } as const;
/** The second picture has two faces, and a line break in its name. */
const PARTS = ['file,face\n', 'é,1\n', '"b\nb",1\n"b\nb",2\n', 'c,\n'];

function begin() {
  const file = new PartialFile(output, false);
  PARTS.forEach((text, i) => file.add(`stamp ${i}`, text, i === 3));
  return file;
}

/** Gives how many parts were kept. */
function goOn(stamp = (i: number) => `stamp ${i}`) {
  const file = new PartialFile(output, true);
  let kept = 0;
  while (kept < PARTS.length && file.keep(stamp(kept))) kept++;
  file.dropRest();
  PARTS.forEach((text, i) => i >= kept && file.add(stamp(i), text));
  file.finish();
  expect(readFileSync(output.path, 'utf8')).toBe(PARTS.join(''));
  expect(readdirSync(at('.'))).toEqual(['out.csv']);
  return kept;
}

test('wherever the rows are cut off, whole pictures are kept and no others', () => {
  const ends = PARTS.map((_, i) => Buffer.byteLength(PARTS.slice(0, i + 1).join('')));
  for (let length = 0; length <= ends[3]; length++) {
    begin();
    truncateSync(at('out.csv.partial'), length);
    expect(goOn()).toBe(ends.filter((end) => end <= length).length);
  }
});

test('rows with a torn record, rows that were edited, and rows of a changed picture are made again', () => {
  begin();
  truncateSync(at('out.csv.journal'), statSync(at('out.csv.journal')).size - 1);
  expect(goOn()).toBe(3);
  begin();
  writeFileSync(at('out.csv.partial'), PARTS.join('').replace(',2', ',3'));
  expect(goOn()).toBe(2);
  begin();
  expect(goOn((i) => (i === 1 ? 'changed' : `stamp ${i}`))).toBe(1);
});

test.each([true, false])('a second run takes over, and the first can write no more (resume: %s)', (resume) => {
  const first = begin();
  new PartialFile(output, resume);
  expect(() => first.add('late', 'late\n')).toThrow('Cannot write out.csv: another run has taken it over');
  expect(() => first.finish()).toThrow('another run');
});
