import { evaluate } from '../../../ordinal/math/evaluation';
import { DEFAULT_SETTINGS, type Backup } from '../../project/types';
import { gatherBackup } from '../backups';
import { readProject } from '../projects';
import { sha256 } from '../../../ordinal/files/hash';

/** A one-pixel GIF of the given grey. */
function pixel(grey: number) {
  const bytes = Buffer.from('R0lGODlhAQABAIAAAAAAAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
  return new Blob([bytes.fill(grey, 13, 16)]);
}

/** As the fixtures have it. */
const CERTAIN = { mae: { low: 0, high: 0 }, accuracy: { low: 1, high: 1 }, cost: { low: 0, high: 0 } };

/** A project that uses every field of version 1. A few bytes stand in for the model, which has a format of its own. */
export async function sampleBackup(): Promise<Backup> {
  const blobs = [pixel(20), pixel(120), pixel(220), new Blob(['a backbone'])];
  const files = await Promise.all(blobs.map(async (blob) => ({ hash: await sha256(blob), blob })));
  const settings = {
    ...DEFAULT_SETTINGS,
    metric: { within: 0 },
    region: { x: 0.25, y: 0, width: 0.5, height: 1 },
    inputSize: 64,
    seed: 1,
    base: { name: 'base.rung', hash: files[3].hash },
  };
  const outcomes = [0, 1].map((truth) => ({ truth, level: truth, interval: { low: 0, high: 1 } }));
  const report = {
    ...evaluate(outcomes, 2),
    confidence: CERTAIN,
    ...({ metric: 'mae', effort: 'quick', stage: 'quick', method: 'optimistic' } as const),
    ...{ seed: 1, counts: [1, 1], curve: [], learningCurve: [], notes: [], seconds: 2 },
  };
  const scale = { levels: [{ label: 'dark' }, { label: 'lumière' }] };
  return {
    project: {
      name: 'Greys',
      levels: [
        { id: 'a', label: 'dark', value: 20, aliases: ['black'] },
        { id: 'b', label: 'lumière', min: 100, max: 255 },
      ],
      unit: 'steps',
      orderGuessed: true,
      settings,
      runId: 'r1',
    },
    pictures: [
      { id: 1, hash: files[0].hash, name: 'dark/1.gif', levelId: 'a', subject: 's1', split: 'train' },
      { id: 2, hash: files[1].hash, name: '2.gif' },
      { id: 4, hash: files[2].hash, name: '4.gif', levelId: 'b', value: 220, split: 'test' },
    ],
    runs: [
      {
        run: { id: 'r1', number: 1, finishedAt: 1e12, settings, scale, levelIds: ['a', 'b'], report, computed: 2 },
        scores: {
          ...{ pictureIds: [1, 7], truths: [0, 1], scores: [0.125, 0.875], judged: [true, true], test: [false, false] },
          problems: [{ file: '3.gif', message: '3.gif is cut short.' }],
        },
        model: new Blob(['a model']),
      },
    ],
    files,
  };
}

/** The same, with every field that version 2 adds. */
export async function sampleBackupV2(): Promise<Backup> {
  const { project, runs, ...rest } = await sampleBackup();
  const [{ run, scores, model }] = runs;
  const inUnit = {
    count: 1,
    mae: 9,
    confidence: { low: 8, high: 10 },
    guess: 100,
    baseline: 120,
    coverage: 1,
    width: 30,
  };
  const evaluation = {
    ...evaluate([{ truth: 1, level: 1, interval: { low: 1, high: 1 } }], 2),
    confidence: CERTAIN,
    inUnit,
  };
  const costs = [
    [0, 1],
    [3, 0],
  ];
  return {
    ...rest,
    project: {
      ...project,
      settings: { ...project.settings, metric: { costs }, costLevelIds: ['b', 'a'] },
      lastRunNumber: 4,
      site: { title: 'Shades', description: 'How light is it?' },
    },
    runs: [
      {
        run: {
          ...run,
          report: { ...run.report, inUnit, notes: [{ kind: 'guess', message: 'A guess.' }] },
          test: { evaluation, pictureIds: [4], truths: [1], scores: [1.25] },
        },
        scores: { ...scores, tested: [false, false], seen: { hashes: [rest.files[0].hash], subjects: ['s1'] } },
        model,
      },
    ],
  };
}

/** With all that version 3 adds. */
export async function sampleBackupV3(): Promise<Backup> {
  const { pictures, runs, ...rest } = await sampleBackupV2();
  const added = { values: [12.5, null], estimates: [20, null], scenes: [null, 0] };
  return {
    ...rest,
    pictures: pictures.with(0, { ...pictures[0], columns: { site: 'north', Gerät: '7' } }),
    runs: runs.map((run) => ({ ...run, scores: { ...run.scores, ...added } })),
  };
}

/** With all that version 4 adds. */
export async function sampleBackupV4(): Promise<Backup> {
  const { project, pictures, runs, files } = await sampleBackupV3();
  const [low, high] = project.levels.map(({ id }) => id);
  const [left, right] = pictures.map(({ id }) => id);
  const ratings = [
    { rater: 'Zoë', levelId: low },
    { rater: '', levelId: high },
  ];
  const added = [{ ratings, settled: true, picked: true }, { rankedAs: high, rank: 2 }, { guessId: low }];
  return {
    project: {
      ...project,
      comparedAtCut: 1,
      comparisons: [
        { left, right, higher: 'right', rater: 'Zoë' },
        { left: right, right: left },
      ],
    },
    pictures: pictures.map((picture, i) => ({ ...picture, ...added[i] })),
    runs: runs.map((run) => ({ ...run, run: { ...run.run, automatic: true } })),
    files,
  };
}

/** With all that version 5 adds. */
export async function sampleBackupV5(): Promise<Backup> {
  const { project, pictures, runs, files } = await sampleBackupV4();
  const blob = new Blob(['a model to adapt']);
  const adapts = { name: 'grader.rung', hash: await sha256(blob), scale: runs[0].run.scale };
  const dino = new Blob(['an extra backbone']);
  const extraBackbone = { name: 'DINOv2', hash: await sha256(dino) };
  const adapted = (run: Backup['runs'][number]['run']) => {
    const { figures, confidence, baseline, intervals } = run.report;
    const compared = { before: { figures, confidence, baseline, intervals }, gain: { low: 0, high: 1 }, groups: 2 };
    return { ...run, adaptedFrom: adapts.name, report: { ...run.report, adapted: compared } };
  };
  return {
    project: { ...project, adapts, settings: { ...project.settings, extraBackbone } },
    pictures,
    runs: runs.map((each) => ({ ...each, run: adapted(each.run) })),
    files: [...files, { hash: extraBackbone.hash, blob: dino }, { hash: adapts.hash, blob }],
  };
}

/** With all that version 6 adds. */
export async function sampleBackupV6(): Promise<Backup> {
  const { project, runs, ...rest } = await sampleBackupV5();
  const compared = { count: 40, agreement: 0.75, confidence: { low: 0.6, high: 0.9 } };
  const corrections = [{ file: '12 a/b.jpg', label: 'dark', added: true }];
  return {
    ...rest,
    project: { ...project, best: 'low', cuts: { names: ['a', 'b'], shares: [0.54] }, corrections, importLeft: 7 },
    runs: runs.map(({ run, ...more }) => ({
      ...more,
      run: { ...run, report: { ...run.report, compared }, test: run.test && { ...run.test, copyIds: [1] } },
    })),
  };
}

export async function backupOf(projectId: string) {
  return gatherBackup(await readProject(projectId));
}
