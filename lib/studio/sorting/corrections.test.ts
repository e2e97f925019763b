import { expect, test } from 'vitest';
import { correctionFinder } from './corrections';

const scaleOf = (...labels: string[]) => ({ levels: labels.map((label) => ({ label })) });
const levels = [{ label: 'ripe' }, { label: 'rotten', aliases: ['overripe'] }];

test('a correction follows its level through a renaming, on the old model and the new', () => {
  const project = { levels, corrections: { a: { label: 'overripe' }, b: { label: 'rotten' } } };
  for (const scale of [scaleOf('ripe', 'rotten'), scaleOf('ripe', 'overripe')]) {
    const found = ['a', 'b', 'constructor'].map(correctionFinder(project, [], scale));
    expect(found).toEqual([{ level: 1, unsaved: true }, { level: 1, unsaved: true }, undefined]);
  }
});

test('once a file has joined the project, its label there counts', () => {
  const project = { levels, corrections: { a: { label: 'rotten', added: true, hash: 'h' } } };
  const found = (...items) => correctionFinder(project, items, scaleOf('ripe', 'rotten'))('a');
  expect(found({ hash: 'h', label: { level: 0 } })).toEqual({ level: 0, unsaved: false });
  expect(found({ hash: 'h' })).toBeUndefined();
  expect(found()).toEqual({ level: 1, unsaved: true });
});
