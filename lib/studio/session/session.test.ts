/**
 * Random work in two tabs, against a plain list of ratings. A tab may act before it has heard of the other's writes.
 * `RUNG_SESSIONS=500` runs more sequences.
 */
import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, test, vi } from 'vitest';
import { selectedOn } from '@/app/_features/gallery/selection';
import { boundsOf, distinct, isRange, parseLevel, range, valuesOf, type Level } from '../../ordinal/basics';
import { readSamples } from '../../ordinal/dataset/read-samples';
import { file, zipped } from '../../ordinal/dataset/testing/files';
import { toCsv } from '../../ordinal/files/csv';
import { sha256 } from '../../ordinal/files/hash';
import { groupIntoBands } from '../project/bands';
import type { Handling } from '../project/bring-labels';
import { setOnItems } from '../project/changes';
import { addComparisons } from '../project/comparisons';
import { changesSince } from '../project/digests';
import { labelTable, ratingTable, type CsvTable } from '../project/label-table';
import { itemsOf, statedNumber, type LabelledItem } from '../project/labels';
import { mergeLevels, renameLevel, reverseLevels } from '../project/levels';
import { pathsOf } from '../project/paths';
import { waitingFor } from '../project/rating-queue';
import { acceptGuess, rate } from '../project/ratings';
import type { Contents, Item, ProjectLevel, Results } from '../project/records';
import { addRun } from '../project/runs';
import { levelNames, projectOn, resultsOn } from '../project/testing/contents';
import { readBackup, writeBackup } from '../store/backup-file';
import { gatherBackup, storeBackup } from '../store/backups';
import { createProject, readProject } from '../store/projects';
import { addPictures, applyLabels, filesOfProject, statementsOf, type Task } from './importing';
import { Session } from './session';

vi.mock('../worker/client', () => ({
  preparePictures: (pictures) =>
    Promise.all(pictures.map(async ({ image }) => ({ hash: await sha256(image), thumbnail: new ArrayBuffer(1) }))),
}));
vi.stubGlobal('navigator', { locks: { request: (_name, _options, work) => work() } });

const BYTES = range(8).map((i) => encode({ width: 1, height: 1, data: Uint8Array.of(i), channels: 1 }));
const HASHES = await Promise.all(BYTES.map((bytes) => sha256(new Blob([bytes]))));
/** Names that a spreadsheet, or a careless reader, would take for something else. */
const WORDS = ['+', '=low', 'n/a', 'ripe, soft', 'grün', '-', 'none'];
const SETTLED = 'settled';

/** Ages from `low` to `high`. A level is such a span, and so is what a rating says. */
type Span = { low: number; high: number };
type Said = Partial<Span> & { picture: number; who: string; unused?: number };
interface Model {
  levels: (Span & { label: string })[];
  pictures: number[];
  ratings: Said[];
  guesses: { picture: number; who: string }[];
  comparisons: number[][];
}

let model: Model;
let tabs: { session: Session; isBehind: boolean; undo: Model[]; redo: Model[]; selected: Map<LabelledItem, string> }[];
/** The project as it is stored. */
let truth: Contents;
let lastRun: { results: Results; labels: Map<number, string> } | undefined;

const pictureOf = ({ hash }: Item) => HASHES.indexOf(hash);
const itemOf = (picture: number, contents = truth) => itemsOf(contents).find((item) => pictureOf(item) === picture);
const holding = (age: number) => model.levels.findIndex(({ low, high }) => low <= age && age < high + 1);
const isInBand = (age: number) => isRange(truth.project.levels[holding(age)]);
const saidOf = (picture: number) => model.ratings.filter((each) => each.picture === picture);
const votesOf = (picture: number) => saidOf(picture).filter(({ who }) => who !== SETTLED);
const spanOf = (level: Level): Span => ({ low: boundsOf(level)[0], high: boundsOf(level)[1] });
const exactly = (age: number): Span => ({ low: age, high: age });
const textOf = (item: LabelledItem, { project }: Contents) =>
  `${item.label && project.levels[item.label.level].id} ${item.label?.value}`;

function forget(picture: number, goes: (who: string) => boolean) {
  model.ratings = model.ratings.filter((each) => each.picture !== picture || !goes(each.who));
  model.guesses = model.guesses.filter((each) => each.picture !== picture || !goes(each.who));
}

function vote(picture: number, who: string, span: Span) {
  const isEmpty = saidOf(picture).some((each) => each.low === undefined);
  forget(picture, (other) => other === who || (other === SETTLED && isEmpty));
  model.ratings.push({ picture, who, ...span });
}

/** A label by hand settles named raters, and otherwise replaces the label. An exact age stays where it still fits. */
function byHand(picture: number, span?: Span, isExact = false) {
  const age = isExact
    ? undefined
    : ((itemOf(picture) && statedNumber(itemOf(picture))) ?? saidOf(picture).find((each) => each.unused)?.unused);
  const fits =
    span &&
    age !== undefined &&
    holding(age) === holding(span.low) &&
    valuesOf(truth.project, [{ level: holding(span.low), value: age }])[0] === age;
  const hasRaters = votesOf(picture).some(({ who }) => who);
  model.ratings = model.ratings.filter((each) => each.picture !== picture || (hasRaters && each.who !== SETTLED));
  model.guesses = model.guesses.filter((each) => each.picture !== picture);
  const said = fits ? exactly(age) : { ...span, unused: age };
  if (span || hasRaters || age !== undefined)
    model.ratings.push({ picture, who: span && !hasRaters ? '' : SETTLED, ...said });
}

/** Whether the files' age says nothing that the label or the rating does not. */
function isSaid(known: { level: number; value?: number } | undefined, { low, high }: Span) {
  const { low: from, high: to } = model.levels[holding(low)];
  return known?.level === holding(low) && (low < high || from === to || known.value === low);
}

function task(handling: Handling | undefined, asked: number[] = []): Task {
  const confirm = async ({ preview }) => (asked.push(preview(truth, { overwrite: true }).differences.length), handling);
  return { signal: new AbortController().signal, report: () => undefined, confirm };
}

const knownLevels = ({ project }: Contents) => project.levels.flatMap(({ label, aliases = [] }) => [label, ...aliases]);

async function addZip(session: Session, ages: number[][], handling?: Handling) {
  const table = ['file,age', ...ages.map(([, age], i) => `${i}.png,${age}`)].join('\n');
  const zip = file(
    'a.zip',
    zipped({ ...Object.fromEntries(ages.map(([at], i) => [`${i}.png`, BYTES[at]])), 't.csv': table }),
  );
  const parsed = await readSamples([zip], { knownLevels: knownLevels(session.contents) });
  expect((await addPictures(session, statementsOf(parsed), task(handling))).problems).toEqual([]);
}

async function addTable(session: Session, { header, rows }: CsvTable, handling?: Handling) {
  const itemOf = await filesOfProject(session.contents);
  const settings = { labels: { from: 'table' }, partial: true, knownLevels: knownLevels(session.contents) } as const;
  const parsed = await readSamples([...itemOf.keys(), new File([toCsv(header, rows)], 't.csv')], settings);
  expect(parsed.problems.filter(({ question }) => !question)).toEqual([]);
  return applyLabels(session, { name: 't.csv', parsed }, itemOf, task(handling));
}

const picture = fc.nat(BYTES.length - 1);
const place = fc.nat(9);
const rater = fc.constantFrom('Ann', 'Bob');
const rows = <T>(cell: fc.Arbitrary<T>) =>
  fc.uniqueArray(fc.tuple(picture, cell), { selector: ([at]) => at, minLength: 1, maxLength: 4 });
const ages = rows(fc.integer({ min: 20, max: 29 }));
const levelAt = ({ project: { levels } }: Contents, at: number) => levels[at % levels.length];
/** The item that the tab shows, if the project still has it. */
const seen = (session: Session, at: number) =>
  [itemOf(at, session.contents)].find((item) => item && item.id === itemOf(at)?.id);

function label(session: Session, items: readonly Item[], level?: ProjectLevel) {
  session.edit('labelling', (now) =>
    rate(
      now,
      items.map(({ id }) => id),
      { levelId: level?.id },
    ),
  );
  for (const item of items)
    if (itemOf(pictureOf(item))?.id === item.id) byHand(pictureOf(item), level && spanOf(level));
}

/** Each has its arguments, and what it does to a tab and to the model. With `alone`, the tab first catches up. */
const ACTIONS = {
  import: {
    given: fc.tuple(ages, fc.boolean()),
    async run({ session }, [rows, overwrite]) {
      await addZip(session, rows, overwrite ? { overwrite } : undefined);
      for (const [at, age] of rows) {
        const { label } = itemOf(at) ?? {};
        if (!model.pictures.includes(at)) model.pictures.push(at);
        const isOther =
          label && (label.level !== holding(age) || (label.value !== undefined && !isSaid(label, exactly(age))));
        if (!isSaid(label, exactly(age)) && (overwrite || !isOther)) byHand(at, exactly(age), isInBand(age));
      }
    },
  },
  importInBoth: {
    given: ages,
    async run(_, all) {
      const fresh = all.filter(([at]) => !model.pictures.includes(at));
      if (fresh.length > 0) await Promise.all(tabs.map(({ session }) => addZip(session, fresh)));
      model.pictures.push(...fresh.map(([at]) => at));
      for (const [at, age] of fresh) byHand(at, exactly(age), true);
      await openTabs(truth.project.id);
    },
  },
  label: {
    given: fc.tuple(picture, fc.option(place)),
    run: ({ session }, [at, to]) =>
      seen(session, at) && label(session, [seen(session, at)], to === null ? undefined : levelAt(session.contents, to)),
  },
  select: {
    given: picture,
    run: ({ session, selected }, at) =>
      seen(session, at) && selected.set(seen(session, at), textOf(seen(session, at), session.contents)),
  },
  labelSelection: {
    given: place,
    run({ session, selected }, to) {
      const items = selectedOn(itemsOf(session.contents), new Set(selected.keys()));
      expect(items.map((item) => textOf(item, session.contents))).toEqual(items.map((item) => selected.get(item)));
      if (items.length > 0) label(session, items, levelAt(session.contents, to));
      expect(selectedOn(itemsOf(session.contents), new Set(selected.keys()))).toEqual([]);
    },
  },
  rate: {
    given: fc.tuple(picture, place, rater),
    run({ session }, [at, to, who]) {
      const item = seen(session, at);
      const level = levelAt(session.contents, to);
      if (!item) return;
      session.edit('rating', (now) => rate(now, [item.id], { levelId: level.id }, who));
      vote(at, who, spanOf(level));
    },
  },
  acceptGuess: {
    given: fc.tuple(picture, rater),
    run({ session }, [at, who]) {
      const item = seen(session, at);
      const { id } = levelAt(session.contents, 0);
      if (!item) return;
      session.edit('accepting', (now) => acceptGuess(now, item.id, id, who));
      model.guesses.push({ picture: at, who });
    },
  },
  compare: {
    given: fc.uniqueArray(picture, { minLength: 2, maxLength: 2 }),
    run({ session }, pair) {
      const [left, right] = pair.map((at) => seen(session, at)?.id);
      if (left === undefined || right === undefined) return;
      session.edit('comparing', (now) => addComparisons(now, [{ left, right, higher: 'left' }]));
      model.comparisons.push([left, right]);
    },
  },
  remove: {
    given: picture,
    run({ session }, at) {
      const item = seen(session, at);
      if (!item) return;
      session.edit('removing', () => setOnItems([item.id], { removed: true }));
      model.pictures = model.pictures.filter((each) => each !== at);
      forget(at, () => true);
    },
  },
  /** A table alone, which corrects some labels and empties others, or holds a named rater's. */
  table: {
    given: fc.tuple(rows(fc.option(place)), fc.option(rater, { freq: 2 })),
    async run({ session }, [cells, who]) {
      const paths = pathsOf(itemsOf(session.contents));
      const named = cells
        .filter(([at, to]) => seen(session, at) && (to !== null || !who))
        .map(([at, to]) => [at, to === null ? undefined : levelAt(session.contents, to)]);
      const rows = named.map(([at, level]) => [
        paths[itemsOf(session.contents).indexOf(seen(session, at))],
        level?.label,
        ...(who ? [who] : []),
      ]);
      // A name that the other tab has undone since would be a new level.
      const isKnown = named.every(([, level]) => !level || knownLevels(truth).includes(level.label));
      if (rows.length === 0 || !isKnown) return;
      await addTable(session, { header: ['file', 'label', ...(who ? ['rater'] : [])], rows }, { overwrite: true });
      for (const [at, level] of named) {
        const { label, votes } = itemOf(at);
        // A word names the level, and a number says itself.
        const said =
          level &&
          (parseLevel(level.label).value === undefined ? model.levels[holding(spanOf(level).low)] : spanOf(level));
        const span = said && { low: said.low, high: said.high };
        if (span ? isSaid(who ? votes.find((each) => each.rater === who) : label, span) : !label) continue;
        if (who) vote(at, who, span);
        else byHand(at, span, span && span.low === span.high && isInBand(span.low));
      }
    },
  },
  ownTables: {
    alone: true,
    async run({ session }) {
      for (const table of [labelTable(truth), ratingTable(truth)])
        if (table.rows.length > 0) expect([...(await addTable(session, table)).change.items]).toEqual([]);
    },
  },
  rename: {
    alone: true,
    given: fc.tuple(place, fc.constantFrom(...WORDS)),
    run({ session }, [at, name]) {
      if (knownLevels(truth).includes(name)) return;
      session.edit('renaming', (now) => renameLevel(now, levelAt(truth, at).id, name));
      model.levels[at % model.levels.length].label = name;
    },
  },
  reverse: { run: ({ session }) => (session.edit('reversing', reverseLevels), model.levels.reverse()) },
  merge: {
    alone: true,
    given: place,
    run({ session }, at) {
      if (model.levels.length < 3) return;
      const first = at % (model.levels.length - 1);
      const [a, b] = model.levels.slice(first);
      const ids = truth.project.levels.slice(first, first + 2).map(({ id }) => id);
      session.edit('merging', (now) => mergeLevels(now, ids));
      model.levels.splice(first, 2, {
        label: `${a.label} / ${b.label}`,
        low: Math.min(a.low, b.low),
        high: Math.max(a.high, b.high),
      });
    },
  },
  group: {
    alone: true,
    given: fc.uniqueArray(fc.integer({ min: 21, max: 29 }), { minLength: 1, maxLength: 3 }),
    run({ session }, cuts) {
      const isCut = ({ low, high }) => cuts.some((cut) => cut > low && cut <= high);
      // The other tab may still name a level that this cuts through.
      if (
        !itemsOf(truth).some((item) => item.label) ||
        [...model.ratings, ...tabs.flatMap((tab) => tab.session.contents.project.levels.map(spanOf))].some(isCut)
      )
        return;
      session.edit('grouping', (now) => groupIntoBands(now, cuts));
      const starts = [20, ...cuts.toSorted()];
      model.levels = starts
        .map((low, k) => ({ low, high: (starts[k + 1] ?? 30) - 1 }))
        .map(({ low, high }) => ({ low, high, label: low === high ? `${low}` : `${low}–${high}` }));
    },
  },
  train: {
    alone: true,
    async run({ session }) {
      if (!itemsOf(truth).some((item) => item.label)) return;
      const results = resultsOn(truth);
      await session.write((now) => addRun(now, results.run), { runs: [results] });
      lastRun = {
        results,
        labels: new Map(itemsOf(truth).flatMap((item) => (item.label ? [[item.id, textOf(item, truth)]] : []))),
      };
    },
  },
  undo: { run: (tab) => move(tab, 'undo', 'redo') },
  redo: { run: (tab) => move(tab, 'redo', 'undo') },
  catchUp: { alone: true, run: () => undefined },
  reload: { run: () => openTabs(truth.project.id) },
  restore: {
    run: async () => openTabs(await storeBackup(await readBackup(await writeBackup(await gatherBackup(truth)), 'x'))),
  },
};

/** A step is taken back only by a tab that has seen every write since. */
function move(tab, from: 'undo' | 'redo', to: 'undo' | 'redo') {
  if (tab.session.move(from) && !tab.isBehind) {
    tab[to].push(model);
    model = tab[from].pop();
  }
}

async function openTabs(projectId: string) {
  tabs = range(2).map(() => ({ session: new Session(), isBehind: false, undo: [], redo: [], selected: new Map() }));
  for (const { session } of tabs) await session.open(projectId);
}

function expectLabel(item: LabelledItem) {
  const at = pictureOf(item);
  const votes = votesOf(at);
  expect(item.votes.map(({ rater, level }) => `${rater} ${level}`).sort()).toEqual(
    votes.map(({ who, low }) => `${who} ${holding(low)}`).sort(),
  );
  const settlement = saidOf(at).find(({ who }) => who === SETTLED);
  const deciding = settlement ? [settlement].filter(({ low }) => low !== undefined) : votes;
  if (deciding.length === 0) return expect(item.label).toBeUndefined();
  const sorted = deciding.toSorted((a, b) => holding(a.low) - holding(b.low));
  expect(item.label.level).toBeGreaterThanOrEqual(holding(sorted[(sorted.length - 1) >> 1].low));
  expect(item.label.level).toBeLessThanOrEqual(holding(sorted[sorted.length >> 1].low));
  expect(item.label.by).toBe(settlement ? 'settlement' : 'rater');
  const [{ low, high }] = deciding;
  const level = model.levels[item.label.level];
  if (deciding.length === 1)
    expect(item.label.value ?? (level.low === level.high ? level.low : undefined)).toBe(low === high ? low : undefined);
}

function expectSame() {
  const items = itemsOf(truth);
  expect(levelNames(truth)).toBe(model.levels.map((level) => level.label).join(', '));
  expect(items.map(pictureOf).sort()).toEqual(model.pictures.toSorted());
  items.forEach(expectLabel);
  expect(truth.project.comparisons.map(({ left, right }) => [left, right])).toEqual(model.comparisons);
  for (const who of ['Ann', 'Bob']) {
    const done = [...model.ratings, ...model.guesses].flatMap((each) => (each.who === who ? each.picture : []));
    expect(waitingFor(who, items).map(pictureOf).sort()).toEqual(
      model.pictures.filter((at) => !done.includes(at)).sort(),
    );
  }
  if (!lastRun) return;
  const now = new Map(items.flatMap((item) => (item.label ? [[item.id, textOf(item, truth)]] : [])));
  const changed = distinct([...now.keys(), ...lastRun.labels.keys()]).filter(
    (id) => now.get(id) !== lastRun.labels.get(id),
  );
  expect([truth.project.runId, changesSince(lastRun.results, truth).labels]).toEqual([
    lastRun.results.run.id,
    changed.length,
  ]);
}

async function act([name, side, given]) {
  const tab = tabs[side];
  const { session } = tab;
  const { alone, run } = ACTIONS[name];
  if (alone) await session.refresh().then(() => (tab.isBehind = false));
  const { revision } = await readProject(truth.project.id);
  const before = structuredClone(model);
  const topStep = () => session.state.getState().undo.at(-1);
  const step = topStep();
  await run(tab, given);
  await session.inTurn(async () => undefined);
  const stored = await readProject(tabs[0].session.contents.project.id);
  truth = stored.contents;
  if (!['undo', 'redo'].includes(name) && topStep() && topStep() !== step) tab.undo.push(before);
  // Only a tab that is behind may be refused, and then nothing changes.
  const { notice } = session.state.getState();
  session.state.setState({ notice: undefined });
  if (notice)
    expect([notice.message, tab.isBehind]).toEqual([expect.stringMatching(/Another tab|no longer on the scale/), true]);
  if (notice) model = before;
  if (stored.revision !== revision && tabs.includes(tab)) {
    for (const each of tabs) each.isBehind = each !== tab;
    expect(session.contents).toEqual(truth);
  }
  expectSame();
}

const SEQUENCES = Number(process.env.RUNG_SESSIONS ?? 40);

test(
  'no sequence of imports, ratings, tables, edits of the scale, runs, undoing and reloads changes a label unasked',
  async () => {
    const often = ['import', 'rate', 'label', 'table'];
    const action = fc.oneof(
      ...Object.entries(ACTIONS).map(([name, { given = fc.constant(0) }]) => ({
        weight: often.includes(name) ? 3 : 1,
        arbitrary: fc.tuple(fc.constant(name), fc.constantFrom(0, 0, 1), given),
      })),
    );
    const sequence = fc.asyncProperty(
      fc.array(action, { minLength: 10, maxLength: 40, size: 'max' }),
      async (actions) => {
        const labels = range(10).map((i) => `${20 + i}`);
        await openTabs(await createProject(projectOn(labels)));
        truth = tabs[0].session.contents;
        model = {
          levels: labels.map((label) => ({ label, ...exactly(Number(label)) })),
          pictures: [],
          ratings: [],
          guesses: [],
          comparisons: [],
        };
        lastRun = undefined;
        for (const each of actions) await act(each);
      },
    );
    await fc.assert(sequence, { numRuns: SEQUENCES });
  },
  20_000 * SEQUENCES,
);
