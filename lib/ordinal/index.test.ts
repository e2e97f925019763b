import { expect, test } from 'vitest';
import * as library from './index';

/** Released names never go away. Add each new one here. */
const RELEASED = {
  function: `RungError checkCosts clearWorkspace configure costMatrix countFaces createRanking evaluate evaluateModel exportModel exportSite grade
    importBackbone levelOf levelOfValue loadModel loss measure messageOf nameParts naturalThresholds parseLevel phi readSamples
    scaleFromLabels scaleFromNumbers summarize temperature tensorCount train withChoice`,
  object: 'LIMITS',
};

test('the public API is what has been released', () => {
  const expected = Object.entries(RELEASED).flatMap(([kind, names]) => names.split(/\s+/).map((name) => [name, kind]));
  const found = Object.entries(library).map(([name, value]) => [name, typeof value]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
});
