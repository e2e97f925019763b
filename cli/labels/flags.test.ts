import { Command } from 'commander';
import { expect, test } from 'vitest';
import { readSamples, withChoice, type Question, type ReadSettings } from '../../lib/ordinal';
import { file, pictures, workbook, zipInCodePage } from '../../lib/ordinal/dataset/testing/files';
import { addLabelFlags, wordsFor } from './flags';

const ABC = pictures('a.jpg', 'b.jpg', 'c.jpg');
const table = (text: string | Uint8Array) => [...ABC, file('labels.csv', text)];
const sheet = (...labels: number[]) => [['file', 'label'], ...ABC.map(({ name }, i) => [name, labels[i]])];

/** Files that raise each kind of question. */
const DOUBTFUL: Record<Question['kind'], File[][]> = {
  labels: [pictures('7/1/a.jpg', '7/2/b.jpg', '8/1/c.jpg', '8/2/d.jpg'), pictures('002A02.JPG', '002A15.JPG')],
  encoding: [table(Buffer.from('file,label\na.jpg,mûr\nb.jpg,vert\nc.jpg,blet', 'latin1'))],
  sheet: [[...ABC, file('labels.xlsx', workbook({ Old: sheet(1, 2, 3), New: sheet(3, 2, 1) }))]],
  'file-column': [table('left,right,label\na.jpg,b.jpg,1\nb.jpg,c.jpg,3\nc.jpg,a.jpg,2')],
  'label-column': [
    table('file,2023,q,q\na.jpg,1,5,2\nb.jpg,3,4,1\nc.jpg,2,6,1'),
    [...ABC, file('1.csv', 'file,p,q\na.jpg,1,5\nb.jpg,3,4'), file('2.csv', 'file,label\nc.jpg,2')],
  ],
  votes: [table('file,1,2,3\na.jpg,5,1,0\nb.jpg,0,2,1\nc.jpg,0,1,7')],
  'zip-encoding': [[file('set.zip', zipInCodePage('1 \xc7\xe1/a.jpg', '2 \xd6\xd0/b.jpg'))]],
  decimal: [table('file;label\na.jpg;1,250\nb.jpg;2,500\nc.jpg;3,750')],
  outlier: [table('file,label\na.jpg,1\nb.jpg,2\nc.jpg,99')],
  ratings: [table('file,label\na.jpg,1\na.jpg,1\na.jpg,4\nb.jpg,2\nc.jpg,3')],
  order: [pictures('wet, cold/a.jpg', '"dry"/b.jpg', 'damp/c.jpg')],
};

function parse(words: string[]): ReadSettings {
  const command = new Command().exitOverride();
  addLabelFlags(command, true);
  return command.parse(words, { from: 'user' }).opts().reading;
}

test.each(Object.entries(DOUBTFUL))(
  'the flags of each choice about %s settle it as the choice does',
  async (kind, sets) => {
    for (const files of sets) {
      const { questions, tables } = await readSamples(files);
      const choices = questions.find((question) => question.kind === kind)?.choices ?? [];
      expect(choices.length).toBeGreaterThan(1);
      for (const choice of choices) {
        const byFlags = await readSamples(files, parse(wordsFor(choice.settings, tables)));
        expect(byFlags).toEqual(await readSamples(files, withChoice({}, choice)));
        if (choice === choices[0]) expect(byFlags.questions.map((question) => question.kind)).not.toContain(kind);
      }
    }
  },
);

test('flags before --table are for every table, and those after it for that one', () => {
  expect(parse('--sheet A --table b.csv --label-column 1 --label-column Ann --subject column:id'.split(' '))).toEqual({
    table: { sheet: 'A' },
    tables: { 'b.csv': { labelColumn: [1, 'Ann'] } },
    subject: { from: 'column', column: 'id' },
  });
});
