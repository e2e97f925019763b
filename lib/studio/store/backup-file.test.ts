import { readFileSync } from 'node:fs';
import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { listZip } from '../../ordinal/files/zip/read';
import { writeArchive } from '../../ordinal/files/zip/write';
import type { Backup } from '../project/records';
import { readBackup, writeBackup } from './backup-file';
import { isBackup } from './is-backup';
import { VERSION } from './migrations';
import { sampleBackup } from './testing/backup';

const FIXTURE = readFileSync('e2e/fixtures/project-v1.rungproj');
const read = (blob: Blob) => readBackup(blob, 'x.rungproj');

async function plain({ files, runs, ...rest }: Backup) {
  return {
    ...rest,
    files: await Promise.all(files.map(async ({ hash, blob }) => [hash, await blob.text()])),
    runs: await Promise.all(runs.map(async (run) => ({ ...run, model: await run.model.text() }))),
  };
}

/** The fixture, with one entry replaced. */
async function altered(path: string, alter: (text: string) => BlobPart, level = 0) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, level });
  for (const entry of await listZip(new Blob([FIXTURE]), 'fixture')) {
    const blob = await entry.blob();
    await zip.add(entry.name, new BlobReader(entry.name === path ? new Blob([alter(await blob.text())]) : blob));
  }
  return zip.close();
}

test('a backup gives back all that went in, and so does the fixture of today’s version', async () => {
  const backup = await sampleBackup();
  for (const file of [await writeBackup(backup), new Blob([readFileSync(`e2e/fixtures/project-v${VERSION}.rungproj`)])])
    expect(await plain(await read(file))).toEqual({ ...(await plain(backup)), problems: [] });
});

test('a backup is known under the name of a zip, and another tool’s project is not taken for one', async () => {
  const zips = [FIXTURE, readFileSync('e2e/fixtures/studio-v1.rungproj'), await writeArchive({ 'project.json': '{}' })];
  expect(await Promise.all(zips.map((zip) => isBackup(new File([zip], 'copy.zip'))))).toEqual([true, true, false]);
});

test('a newer version is refused as such', async () => {
  const file = await altered('project.json', (text) => text.replace('"version":1', '"version":99'));
  await expect(read(file)).rejects.toMatchObject({
    code: 'newer-format',
    message: expect.stringMatching(/x.rungproj has format version 99/),
  });
});

test('a damaged picture or run is listed, and the rest is restored', async () => {
  const { items } = await sampleBackup();
  const lessOne = await read(await altered(`files/${items[1].hash}`, () => 'other bytes'));
  expect(lessOne.items.map(({ id }) => id)).toEqual([1, 4]);
  expect(lessOne.problems.map(({ file }) => file)).toEqual(['2.gif']);
  const noRun = await read(await altered('runs/r1.json', (text) => text.replace('"truths":[0,1]', '"truths":[0,9]')));
  expect([noRun.runs, noRun.project.runId, noRun.items.length, noRun.problems.length]).toEqual([[], undefined, 3, 1]);
});

test('an index past a limit is refused', async () => {
  const bomb = await altered('project.json', () => new Uint8Array(200_000_001), 1);
  await expect(read(bomb)).rejects.toMatchObject({ code: 'limit', message: expect.stringMatching(/200 MB/) });
  const crowd = await altered('project.json', () => JSON.stringify({ pictures: new Array(100_001).fill(0) }));
  await expect(read(crowd)).rejects.toMatchObject({ code: 'limit', message: expect.stringMatching(/100,000/) });
});

async function expectWholeOrRefused(file: Blob) {
  const outcome = await read(file).catch(
    (error) => void expect(error.code).toBe(/format version/.test(error.message) ? 'newer-format' : 'bad-input'),
  );
  if (!outcome) return;
  const hashes = outcome.files.map(({ hash }) => hash);
  expect(outcome.items.filter(({ hash }) => !hashes.includes(hash))).toEqual([]);
  for (const { run, scores } of outcome.runs)
    expect(scores.inputs.every(({ level }) => run.scale.levels[level])).toBe(true);
}

test('any damage to the bytes gives a project or a refusal', async () => {
  const at = fc.nat(FIXTURE.length - 1);
  const cut = fc.option(at, { nil: undefined, freq: 2 });
  const damage = fc.asyncProperty(fc.array(fc.tuple(at, fc.nat(255)), { maxLength: 6 }), cut, (edits, end) => {
    const bytes = Uint8Array.from(FIXTURE);
    for (const [place, value] of edits) bytes[bytes.length - 1 - place] = value;
    return expectWholeOrRefused(new Blob([edits.length % 4 === 0 ? bytes.subarray(0, end) : bytes]));
  });
  await fc.assert(damage, { numRuns: 150 });
});

test('any value in any place of the JSON gives a project or a refusal', async () => {
  const path = fc.constantFrom('project.json', 'runs/r1.json');
  const damage = fc.asyncProperty(path, fc.nat(110), fc.jsonValue({ maxDepth: 2 }), async (entry, place, value) => {
    const replace = (text: string) => JSON.stringify(JSON.parse(text, (_, own) => (place-- === 0 ? value : own)));
    await expectWholeOrRefused(await altered(entry, replace));
  });
  await fc.assert(damage, { numRuns: 100 });
});

test('a backup that is cut short anywhere restores what is whole, and lists the rest', async () => {
  const backup = await sampleBackup();
  // A real model is a zip, whose own directory must not pass for the backup's.
  backup.runs[0].model = await writeArchive({ 'rung.json': '{}' });
  const file = await writeBackup(backup);
  const outcomes = new Set<string>();
  for (let size = file.size - 1; size > 64; size -= 7) {
    const found = await read(file.slice(0, size)).catch((error: Error) => {
      expect(error.message).toMatch(/^x.rungproj is cut short before the end of its list of pictures/);
    });
    outcomes.add(found ? `${found.runs.length} runs, ${found.files.length} files` : 'nothing');
    if (!found) continue;
    const lost = backup.files.length + backup.runs.length - found.files.length - found.runs.length;
    expect(found.problems.map(({ message }) => /^x.rungproj is cut short/.test(message))).toEqual(
      Array(1 + lost).fill(true),
    );
    if (lost === 0) expect(await plain({ ...found, problems: undefined })).toEqual(await plain(backup));
  }
  const runs = backup.runs.length;
  const files = backup.files.length;
  expect([...outcomes]).toEqual(
    expect.arrayContaining([`${runs} runs, ${files} files`, `${runs} runs, 1 files`, '0 runs, 0 files', 'nothing']),
  );
});

test('a backup refers to its pictures, and holds no copy of them', async () => {
  const backup = await sampleBackup();
  const parts = new Set<unknown>();
  const Native = Blob;
  vi.stubGlobal(
    'Blob',
    class extends Native {
      constructor(given: BlobPart[] = [], options?: BlobPropertyBag) {
        super(given, options);
        for (const part of given) parts.add(part);
      }
    },
  );
  await writeBackup(backup).finally(() => vi.unstubAllGlobals());
  expect(backup.files.filter(({ blob }) => !parts.has(blob))).toEqual([]);
});

test('no entry of a backup or a model has its sizes after its data, which Java refuses', async () => {
  for (const zip of [await writeBackup(await sampleBackup()), await writeArchive({ 'a.txt': 'text' })]) {
    const bytes = Buffer.from(await zip.arrayBuffer());
    const headers = [...bytes.keys()].filter((at) => at + 4 <= bytes.length && bytes.readUInt32LE(at) === 0x04034b50);
    expect(new Set(headers.map((at) => bytes[at + 6] & 8))).toEqual(new Set([0]));
  }
});
