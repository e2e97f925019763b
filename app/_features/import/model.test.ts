/** Random sessions in the studio, against a plain map from each picture to its label and its number. */
import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, test, vi } from 'vitest';
import { edit, label, redo, undo } from '@/app/_state/edits';
import { useNotice } from '@/app/_state/notices';
import { keptPictures, useProject } from '@/app/_state/project';
import { inTurn } from '@/app/_state/saving';
import { file, zipped } from '@/lib/ordinal/dataset/testing/files';
import { toCsv } from '@/lib/ordinal/files/csv';
import { sha256 } from '@/lib/ordinal/files/hash';
import * as studio from '@/lib/studio';
import { readBackup, writeBackup } from '@/lib/studio/store/backup-file';
import { gatherBackup, storeBackup } from '@/lib/studio/store/backups';
import { addFiles } from './add-files';
import { useRelabelling } from './relabelling';
import { useReview } from './review';
import { useImport } from './tasks';

vi.mock('@/app/_state/tabs', () => ({ tellTabs: () => undefined }));
vi.mock('@/lib/studio/worker/client', () => ({
  preparePictures: (pictures) =>
    Promise.all(pictures.map(async ({ image }) => ({ hash: await sha256(image), thumbnail: new ArrayBuffer(1) }))),
}));
vi.stubGlobal('navigator', { locks: { request: (_name, _options, work) => work() } });

const BYTES = Array.from({ length: 8 }, (_, i) => encode({ width: 1, height: 1, data: Uint8Array.of(i), channels: 1 }));
const HASHES = await Promise.all(BYTES.map((bytes) => sha256(new Blob([bytes]))));
/** Names that a spreadsheet, or a careless reader, would take for something else. */
const WORDS = ['+', '=low', 'n/a', 'ripe, soft', 'grün', '-', 'none'];

/** A level holds the numbers from `min` to `max`. */
type Level = { label: string; min: number; max: number; isBand?: boolean };
type Model = { levels: Level[]; pictures: Map<number, { level?: Level; value?: number }> };

let model: Model;
let history: Record<'undo' | 'redo', Model[]>;
let accepts = true;
let asked: number | undefined;

useReview.subscribe(({ draft, finish }) => queueMicrotask(() => finish?.(draft)));
useRelabelling.subscribe(({ question, finish }) => {
  asked = question?.rows.length ?? asked;
  queueMicrotask(() => finish?.(accepts));
});

const state = () => useProject.getState();
const stored = (picture: number) => keptPictures().find(({ hash }) => hash === HASHES[picture]);
const holding = (value: number) => model.levels.find(({ min, max }) => min <= value && value <= max);

async function open(projectId: string) {
  useProject.setState({ ...(await studio.readProject(projectId)), undo: [], redo: [] });
  history = { undo: [], redo: [] };
}

async function add(...files: File[]) {
  asked = undefined;
  addFiles(files);
  await new Promise((resolve) => {
    const stop = useImport.subscribe(({ count }) => count === 0 && resolve(stop()));
  });
  expect(useImport.getState().summary?.problems ?? []).toEqual([]);
}

/** Runs a step on both sides. It joins the model's history if it joined the studio's. */
async function step(work: () => unknown) {
  const [before, steps] = [structuredClone(model), state().undo.length];
  await work();
  if (state().undo.length > steps) history = { undo: [...history.undo, before], redo: [] };
}

function move(from: 'undo' | 'redo', to: 'undo' | 'redo') {
  if (history[from].length > 0) history[to].push(model);
  model = history[from].pop() ?? model;
  ({ undo, redo })[from]();
}

const picture = fc.nat(BYTES.length - 1);
const place = fc.nat(9);
const levelAt = (at: number) => at % model.levels.length;
const rows = <T>(cell: fc.Arbitrary<T>) =>
  fc.uniqueArray(fc.tuple(picture, cell), { selector: ([at]) => at, minLength: 1, maxLength: 4 });

const ACTIONS = {
  /** A zip with a table of ages. Its file names are those of other zips, and its own name may be too. */
  import: [
    fc.tuple(rows(fc.integer({ min: 20, max: 29 })), fc.boolean(), fc.nat(1)),
    ([ages, accept, zip]) =>
      step(async () => {
        accepts = accept;
        const differing = ages.filter(([at, age]) => {
          const { level, value } = model.pictures.get(at) ?? {};
          return level && (level !== holding(age) || (numberOf({ level, value }) ?? age) !== age);
        });
        const table = ['file,age', ...ages.map(([, age], i) => `${i}.png,${age}`)].join('\n');
        await add(
          file(
            `${zip}.zip`,
            zipped({ ...Object.fromEntries(ages.map(([at], i) => [`${i}.png`, BYTES[at]])), 't.csv': table }),
          ),
        );
        expect(asked ?? 0).toBe(differing.length);
        for (const row of ages)
          if (accept || !differing.includes(row))
            model.pictures.set(row[0], { level: holding(row[1]), value: holding(row[1]).isBand ? row[1] : undefined });
      }),
  ],
  addUnlabelled: [
    picture,
    (at) =>
      step(async () => {
        await add(file('0.png', BYTES[at]));
        model.pictures.set(at, model.pictures.get(at) ?? {});
      }),
  ],
  label: [
    fc.tuple(picture, fc.option(place, { nil: undefined })),
    ([at, to]) =>
      stored(at) &&
      step(() => {
        label([stored(at).id], state().project.levels[levelAt(to)]?.id);
        model.pictures.get(at).level = model.levels[levelAt(to)];
      }),
  ],
  remove: [
    picture,
    (at) =>
      stored(at) &&
      step(() => {
        edit('removing', studio.setOnPictures([stored(at).id], { removed: true }));
        model.pictures.delete(at);
      }),
  ],
  /** A table alone, which corrects some labels and empties others. */
  correct: [
    fc.tuple(rows(fc.option(place, { nil: undefined })), fc.boolean()),
    ([cells, accept]) =>
      step(async () => {
        const named = cells.filter(([at]) => stored(at)).map(([at, to]) => [at, model.levels[levelAt(to)]]);
        if (named.length === 0) return;
        accepts = accept;
        const paths = studio.pathsOf(keptPictures());
        const table = named.map(([at, level]) => [paths[keptPictures().indexOf(stored(at))], level?.label]);
        const overwritten = named.filter(([at, level]) => (model.pictures.get(at).level ?? level) !== level);
        await add(new File([toCsv(['file', 'label'], table)], 'fix.csv'));
        expect(asked ?? 0).toBe(overwritten.length);
        if (!accept && overwritten.length > 0) return;
        for (const [at, level] of named) if (model.pictures.get(at).level !== level) model.pictures.set(at, { level });
      }),
  ],
  rename: [
    fc.tuple(place, fc.constantFrom(...WORDS)),
    ([at, name]) =>
      !model.levels.some((level) => level.label === name) &&
      step(() => {
        edit('renaming', studio.renameLevel(state(), state().project.levels[levelAt(at)].id, name));
        model.levels[levelAt(at)].label = name;
      }),
  ],
  reverse: [
    fc.constant(0),
    () =>
      step(() => {
        edit('reversing', studio.reverseLevels());
        model.levels.reverse();
      }),
  ],
  group: [
    fc.uniqueArray(fc.integer({ min: 21, max: 29 }), { minLength: 1, maxLength: 3 }),
    (cuts) =>
      step(() => {
        const labelled = [...model.pictures.values()].filter(({ level }) => level);
        const divides = ({ min, max }) => cuts.some((cut) => cut > min && cut <= max);
        if (labelled.length === 0 || labelled.some((each) => numberOf(each) === undefined && divides(each.level)))
          return expect(() => studio.groupIntoBands(state(), cuts)).toThrow(/no labelled|no exact number/);
        edit('grouping', studio.groupIntoBands(state(), cuts));
        const starts = [20, ...cuts.toSorted()];
        const ends = starts.map((_, k) => (starts[k + 1] ?? 30) - 1);
        model.levels = starts.map((min, k) => ({
          label: min === ends[k] ? `${min}` : `${min}–${ends[k]}`,
          min,
          max: ends[k],
          isBand: true,
        }));
        for (const each of labelled) {
          each.value = numberOf(each) ?? (each.level.min + each.level.max) / 2;
          each.level = holding(Math.floor(each.value));
        }
      }),
  ],
  undo: [fc.constant(0), () => move('undo', 'redo')],
  redo: [fc.constant(0), () => move('redo', 'undo')],
  async roundTrip() {
    const [{ header, rows }, steps] = [studio.labelTable(state()), state().undo.length];
    if (rows.length > 0) await add(new File([toCsv(header, rows)], 'labels.csv'));
    expect(state().undo.length).toBe(steps);
  },
  reload: () => open(state().project.id),
  async restore() {
    const backup = await writeBackup(await gatherBackup(state()));
    await open(await storeBackup(await readBackup(backup, 'x.rungproj')));
  },
};

/** A picture's own number counts while its label holds it. */
function numberOf({ level, value }) {
  if (!level) return undefined;
  return value >= level.min && value < level.max + 1 ? value : level.min === level.max ? level.min : undefined;
}

function expectSame() {
  const { project } = state();
  const numbers = studio.numbersOf(project, keptPictures());
  const shown = keptPictures().map(({ hash, levelId }, i) => {
    const level = project.levels.find(({ id }) => id === levelId);
    return [
      HASHES.indexOf(hash),
      level?.label,
      level && (numbers[i] ?? (level.min === level.max ? level.min : undefined)),
    ];
  });
  expect(useNotice.getState().notice).toBeUndefined();
  expect(project.levels.map((level) => level.label)).toEqual(model.levels.map((level) => level.label));
  expect(shown.sort()).toEqual([...model.pictures].map(([at, each]) => [at, each.level?.label, numberOf(each)]).sort());
}

test('no sequence of imports, edits, undoing, tables, backups and reloads changes a label unasked', async () => {
  const action = fc.oneof(
    ...Object.entries(ACTIONS).map(([name, each]) => ({
      weight: name === 'import' ? 3 : 1,
      arbitrary: fc.tuple(fc.constant(name), Array.isArray(each) ? each[0] : fc.constant(0)),
    })),
  );
  const session = fc.asyncProperty(fc.array(action, { minLength: 6, maxLength: 25, size: 'max' }), async (actions) => {
    const projectId = await studio.createProject('Ages');
    const ages = Array.from({ length: 10 }, (_, i) => 20 + i);
    await studio.saveChange(projectId, {
      project: () => ({ levels: ages.map((value) => ({ id: `l${value}`, label: `${value}`, value })) }),
    });
    await open(projectId);
    model = { levels: ages.map((age) => ({ label: `${age}`, min: age, max: age })), pictures: new Map() };
    for (const [name, argument] of actions) {
      await (ACTIONS[name][1] ?? ACTIONS[name])(argument);
      await inTurn(async () => undefined);
      expectSame();
    }
  });
  await fc.assert(session, { numRuns: Number(process.env.RUNG_SESSIONS ?? 60) });
});
