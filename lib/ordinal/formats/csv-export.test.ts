import { expect, test } from 'vitest';
import { gradesCsv, toCsv } from './csv-export';

test('text that a spreadsheet would run is defused, and numbers stay numbers', async () => {
  const csv = await toCsv(['a'], [['=1+1'], ['-2'], [-2.5], ['-2+3'], ['@x'], ['b,"c"']]).text();
  expect(csv.trim().split('\r\n')).toEqual(['a', `"'=1+1"`, '-2', '-2.5', `"'-2+3"`, `"'@x"`, '"b,""c"""']);
});

test('grades on a numeric scale carry the estimate, and a problem has a row of its own', async () => {
  const prediction = {
    ...{ score: 0.71234567, level: 1, label: '10', probabilities: [0.25, 0.75], novelty: 2 },
    interval: { low: 0, high: 1, coverage: 0.9 },
    estimate: { value: 7.1, low: 0, high: 10 },
  };
  const scale = { levels: [{ label: '0' }, { label: '10' }] };
  const csv = await gradesCsv(scale, [{ name: 'a.jpg', prediction }], [{ file: 'b.jpg', message: 'Torn' }]).text();
  expect(csv.trim().split('\r\n')).toEqual([
    'file,label,score,interval_low,interval_high,estimate,estimate_low,estimate_high,p(0),p(10),unfamiliar,problem',
    'a.jpg,10,0.7123,0,10,7.1,0,10,0.25,0.75,yes,',
    'b.jpg,,,,,,,,,,,Torn',
  ]);
});
