import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { gradesCsv } from '../report/tables';
import { toCsv } from './csv';
import { readSamples } from '../dataset/read-samples';
import { file, labelled, pictures } from '../dataset/testing/files';

const awkward = fc.string({ unit: fc.constantFrom(...`=+-@＝;,|\t\r\n"' a1`), maxLength: 8 });

test('text that a spreadsheet would run is defused, and numbers stay numbers', async () => {
  const cells = ['=1+1', '-2', -2.5, '-2+3', '@x', 'b,"c"', 'a;=1', 'a;b-c'];
  const csv = await toCsv(['file', 'label'], [['x', ...cells]]).text();
  expect(csv.trim().split('\r\n')[1]).toBe(`x,'=1+1,-2,-2.5,'-2+3,'@x,"b,""c""",a;'=1,a;b-c`);
});

test('no cell is a formula, whichever separator a spreadsheet splits at', async () => {
  const isFormula = (cell: string) => /^\s*[=+\-@＝]/.test(cell) && !/^[+-]\d+$/.test(cell);
  const rows = fc.array(fc.tuple(awkward, awkward), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(rows, async (cells) => {
      const csv = await toCsv(['file', 'label'], cells).text();
      expect(Papa.parse<string[]>(csv, { delimiter: ',' }).data.flat().filter(isFormula)).toEqual([]);
      // Our quotation marks are not at the ends of these cells, so they protect nothing.
      for (const ends of [/[;\r\n]/, /[\t\r\n]/]) {
        expect(csv.split(ends).filter((cell) => isFormula(cell.replace(/^"+/, '')))).toEqual([]);
      }
    }),
    { numRuns: 2000 },
  );
});

test('defused names, labels and subjects are read back as they were', async () => {
  const names = ['=a.jpg', "'=a.jpg", 'b;=1+1.jpg', "b;'=1+1.jpg", 'c\t@x.jpg', 'd\n-1.jpg', '-5.jpg', 'e; +1;-2.jpg'];
  const rows = names.map((name, i) => [name, i % 2 ? '+ mild' : '++ severe', `@${i}`]);
  const csv = await toCsv(['file', 'label', 'subject'], rows).text();
  const result = await readSamples([...pictures(...names), file('labels.csv', csv)]);
  expect(labelled(result)).toEqual(rows.map(([name, label]) => `${name}=${label}`));
  expect(result.samples.map(({ subject }) => subject)).toEqual(rows.map(([, , subject]) => subject));
});

test('in a table from elsewhere, an apostrophe before a sign may be part of the name', async () => {
  const result = await readSamples([...pictures("'+1'.jpg", 'b.jpg'), file('labels.csv', "'+1'.jpg,1\nb.jpg,2")]);
  expect(labelled(result)).toEqual(["'+1'.jpg=1", 'b.jpg=2']);
});

test('grades on a numeric scale carry the estimate, and a problem has a row of its own', async () => {
  const prediction = {
    ...{ score: 0.71234567, level: 1, label: '10', probabilities: [0.25, 0.75], novelty: 2 },
    interval: { low: 0, high: 1, coverage: 0.9 },
    estimate: { value: 7.1, low: 0, high: 10 },
  };
  const scale = { levels: [0, 10].map((value) => ({ label: String(value), value })) };
  const csv = await gradesCsv(scale, [{ name: 'a.jpg', prediction }], [{ file: 'b.jpg', message: 'Torn' }]).text();
  expect(csv.trim().split('\r\n')).toEqual([
    'file,label,estimate,estimate_low,estimate_high,interval_low,interval_high,unsure,unfamiliar,differs,p(0),p(10),score,problem',
    'a.jpg,10,7.1,0,10,0,10,no,yes,,0.25,0.75,0.7123,',
    'b.jpg,,,,,,,,,,,,,Torn',
  ]);
});
