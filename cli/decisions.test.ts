import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { blots, scale } from '../scripts/testing/blots';
import { drawnSet } from '../scripts/testing/drawn';
import { rung as library } from '../scripts/testing/node-library';
import { scratch } from './testing/run';

const { at, rung, shell } = scratch();
const rowsOf = (path: string) =>
  Papa.parse<Record<string, string>>(readFileSync(at(path), 'utf8'), { header: true, skipEmptyLines: true }).data;
const LABELS = scale.levels.map(({ label }) => label);
const TRAIN = `--order ${LABELS.join()} --effort quick --input-size 64`;

async function write(folder: string, count: number, from: number, cellsOf: (i: number) => unknown[], headings: string) {
  mkdirSync(at(folder));
  const rows = [headings];
  for (let i = 0; i < count; i++) {
    await blots(i % 3, from + i).toFile(at(`${folder}/${i}.png`));
    rows.push([`${i}.png`, ...cellsOf(i)].join());
  }
  writeFileSync(at(`${folder}/table.csv`), rows.join('\n'));
}

let trained;
beforeAll(async () => {
  await write('own', 66, 0, (i) => [LABELS[i % 3], LABELS[i % 3]], 'file,rater_1,rater_2');
  await write('new', 12, 500, (i) => [LABELS[i % 3], i % 3 === 2 ? 'B' : 'A', `=${i}`], 'file,label,Lot,remark');
  trained = await rung(
    `train own -o m.rung ${TRAIN} --name Blots --note Drawn. --at-least ${LABELS[1].toUpperCase()} --predictions own.csv`,
  );
}, 120_000);

test('train saves a name, a date, a note and a rule, and gives its out-of-sample answers', async () => {
  expect(trained).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Blots, made on .*\nDrawn.\nFlag all[^]*\nThe model +– +66 +[01]\.\d\d/),
  });
  const model = await library.loadModel(at('m.rung'));
  expect(model).toMatchObject({
    name: 'Blots',
    note: 'Drawn.',
    savedRule: model.rule({ atLeast: LABELS[1], maxMiss: 0.05 }),
  });
  expect(Date.now() - Date.parse(model.date)).toBeLessThan(3_600_000);
  const rows = rowsOf('own.csv');
  expect(rows.filter((row) => row.label === row.model_label && row.role === 'validation')).toHaveLength(
    Math.round(66 * model.report.figures.accuracy),
  );

  const bare = await library.loadModel(await model.save({ rule: null, note: '' }));
  const { rule, ...answer } = await model.predict(at('new/2.png'));
  expect([bare.name, bare.note, rule, await bare.predict(at('new/2.png'))]).toEqual([
    'Blots',
    undefined,
    'yes',
    answer,
  ]);
  for (const each of [model, bare]) each.dispose();
});

test('grade keeps a table’s columns, never clears a stranger, and sums up by a column', async () => {
  writeFileSync(at('stranger.png'), Buffer.from(await drawnSet('needle', 1, 0).samples[0].image.arrayBuffer()));
  const { code, stderr } = await rung(
    'grade m.rung new stranger.png new/table.csv -o g.csv --by lot --summary s.csv -j 1',
  );
  expect([code, stderr]).toEqual([0, expect.stringMatching(/1 picture has no row[^]*Blots[^]*The rule flagged 8\./)]);
  const rows = rowsOf('g.csv');
  expect(rows.find(({ file }) => file === 'new/5.png')).toMatchObject({
    rule: 'yes',
    table_label: LABELS[2],
    Lot: 'B',
    remark: "'=5",
  });
  expect([rows[0].rule, rows.at(-1).rule]).toEqual(['no', 'unfamiliar']);
  expect(rowsOf('s.csv')).toMatchObject([
    { Lot: '', count: '0', unfamiliar: '1' },
    { Lot: 'A', count: '8', worst: LABELS[1], flagged: '4' },
    { Lot: 'B', count: '4', worst: LABELS[2], flagged: '4' },
  ]);
});

test('a summary after --resume counts the rows that were kept', async () => {
  const line = 'grade m.rung new -o r.jsonl --by lot --summary r.csv -j 1';
  expect((await shell(`ulimit -f 2; rung ${line}`)).code).toBe(1);
  expect((await rung(`${line} --resume`)).stderr).toMatch(/Going on after [1-9]/);
  expect(rowsOf('r.csv').map(({ count }) => count)).toEqual(['8', '4']);
});

test('adapt drops the rule, and compare tells a model that learned wrong labels from one that did not', async () => {
  await write('wrong', 18, 700, (i) => [LABELS[2 - (i % 3)]], 'file,label');
  const [adapted] = await Promise.all([rung('adapt m.rung new -o a.rung'), rung(`train wrong -o w.rung ${TRAIN}`)]);
  expect(adapted).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Blots \(adapted\).*\nDrawn.[^]*before adapting/),
    stderr: expect.stringContaining('does not hold'),
  });
  const [better, same] = await Promise.all([
    rung('compare w.rung m.rung new -j 1'),
    rung('compare m.rung a.rung new --json -j 1'),
  ]);
  expect(better.stdout).toMatch(/^The new model is better: m.rung is off by [^]*They differ most on/);
  expect(JSON.parse(same.stdout)).toMatchObject({ verdict: 'unclear', count: 12 });
});

test('an export takes a rule along', async () => {
  await rung(`export m.rung -f onnx -o m.zip --at-most ${LABELS[0]} --max-miss 10%`);
  const about = JSON.parse(strFromU8(unzipSync(readFileSync(at('m.zip')))['rung.json']));
  expect(about).toMatchObject({ name: 'Blots', rule: { atMost: LABELS[0], maxMiss: 0.1 } });
});

test('a model that cannot promise its rule is still written', async () => {
  const { code, stderr } = await rung(`adapt m.rung new -o few.rung --at-least ${LABELS[2]}`);
  expect([code, stderr, existsSync(at('few.rung'))]).toEqual([1, expect.stringContaining('Add 15 more'), true]);
});

test.each([
  [1, 'm.rung new others.csv', 'others.csv names none of the pictures'],
  [2, 'm.rung new --by crate --summary no.csv', "the table's columns: label, Lot, remark"],
  [2, 'm.rung new --by lot', '--by needs --summary'],
  [2, 'm.rung new --at-least huge', 'no label "huge"'],
  [2, `m.rung new --at-least ${LABELS[1]} --max-miss 5`, 'above 0 and below 1'],
  [1, 'age new --at-least 20-29', 'earlier release'],
])('exit code %i, before any work: rung grade %s', async (code, line, cause) => {
  writeFileSync(at('others.csv'), 'file,lot\nx.png,A\ny.png,B');
  expect(await rung(`grade ${line}`)).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
});
