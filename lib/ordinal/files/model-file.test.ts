import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { RungError } from '../math/errors';
import { openArchive } from './archive';
import { FORMAT_VERSION } from './manifest';
import { readModelFile } from './model-file';
import { readSafetensors } from './safetensors';
import { writeModelFile, writeSafetensors } from './write-model';
import { writeArchive } from './zip/write';
import fc from 'fast-check';

const bytes = readFileSync('public/models/age.rung');
const archive = await openArchive(new Blob([bytes]), '');
const manifest = await archive.json('model.json');
const weights = await archive.bytes('weights.safetensors');

const outcome = (work: () => unknown) =>
  Promise.resolve()
    .then(work)
    .then(
      () => 'opened',
      (error) => (error instanceof RungError ? `${error.code}: ${error.message}` : Promise.reject(error)),
    );
const open = (file: Blob | Promise<Blob>) => outcome(async () => readModelFile(await file, 'mine.rung'));
const withParts = (json: unknown, tensors = weights) =>
  writeArchive({ 'model.json': JSON.stringify(json), 'weights.safetensors': tensors });

function withHeader(header: unknown, data = 16) {
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, Buffer.alloc(data)]);
}

test('a model that is read and written again is the same model', async () => {
  const again = await openArchive(await writeModelFile(await readModelFile(new Blob([bytes]), '')), '');
  expect(await again.json('model.json')).toEqual(manifest);
  expect(Buffer.from(await again.bytes('weights.safetensors')).equals(weights)).toBe(true);
});

test.each([1, 2, 3, 4, 5, 6])(
  'a file of version %i is read with no field missing, and written as it was',
  async (version) => {
    const file = new Blob([readFileSync(`e2e/fixtures/model-v${version}.rung`)]);
    const model = await readModelFile(file, '');
    const { preprocessing, calibration } = model.manifest;
    expect(model.manifest).not.toHaveProperty('version');
    expect([calibration.estimates, preprocessing.decoding, model.parts.length, preprocessing.valueRange]).toEqual([
      version < 2 ? 'quantiles' : expect.any(Object),
      version < 3 ? 'full' : 'reduced',
      version < 3 ? 1 : 3,
      version < 4 ? 'own' : [0, 4095],
    ]);
    const [before, after] = await Promise.all([openArchive(file, ''), openArchive(await writeModelFile(model), '')]);
    expect(await after.json('model.json')).toEqual(await before.json('model.json'));
  },
);

test('a model that another program has zipped again opens the same, packed or with a comment', async () => {
  const entries = { 'model.json': Buffer.from(JSON.stringify(manifest)), 'weights.safetensors': weights };
  const commented = Buffer.concat([bytes.subarray(0, -2), Buffer.from([2, 0]), Buffer.from('hi')]);
  for (const zip of [zipSync(entries, { level: 1 }), zipSync(entries, { level: 0 }), commented]) {
    const again = await openArchive(new Blob([zip]), '');
    expect(await again.json('model.json')).toEqual(manifest);
    expect(Buffer.from(await again.bytes('weights.safetensors')).equals(weights)).toBe(true);
  }
});

test('a damaged file is refused with its name and the cause', async () => {
  const spoilt = readSafetensors(weights, '');
  spoilt.weights['stem.bias'].values[3] = NaN;
  const cases = [
    [new Blob([]), /cut short or not a zip/],
    [new Blob([bytes.subarray(0, -500)]), /cut short or not a zip/],
    [new Blob([Buffer.from(bytes).fill(1, 1e6, 1e6 + 4)]), /weights\.safetensors cannot be unpacked/],
    [writeArchive({ 'photo.jpg': 'x' }), /holds no model\.json/],
    [writeArchive({ 'model.json': '{' }), /model\.json is not JSON/],
    [withParts({ ...manifest, thresholds: manifest.thresholds.toReversed() }), /"thresholds" is missing or wrong/],
    [withParts({ ...manifest, thresholds: [0.5] }), /"thresholds" is missing or wrong/],
    [withParts({ ...manifest, preprocessing: { ...manifest.preprocessing, width: 1e6 } }), /"preprocessing\.width"/],
    [withParts(manifest, withHeader({})), /"stem\.kernel" should have the shape \[3, 3, 3, 32\]/],
    [
      withParts(manifest, withHeader({ x: { dtype: 'F32', shape: [1e9, 1e9], data_offsets: [0, 16] } })),
      /do not fill its shape/,
    ],
    ...['F16', 'F32'].map((precision) => [
      withParts(
        manifest,
        writeSafetensors(spoilt, () => precision),
      ),
      /"stem\.bias" holds a number that is not finite/,
    ]),
  ];
  for (const [file, cause] of cases) {
    const refusal = await open(file);
    expect(refusal).toMatch(/^bad-input: .*mine\.rung/);
    expect(refusal).toMatch(cause);
  }
});

test('a newer format is refused as such', async () => {
  expect(await open(withParts({ format: 'rung', version: 99 }))).toMatch(
    /^newer-format: mine\.rung has format version 99/,
  );
});

test('a file or an entry past its limit is refused unread, and so is one that lies about its size', async () => {
  expect(await open(Object.defineProperty(new Blob([]), 'size', { value: 201e6 }))).toMatch(/^limit: .*200 MB/);
  const claiming = (size: number) => {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(size, copy.lastIndexOf('weights.safetensors') - 22);
    return new Blob([copy]);
  };
  expect(await open(claiming(2e9))).toMatch(/^limit: mine\.rung\/weights\.safetensors/);
  expect(await open(claiming(1000))).toMatch(/^bad-input: /);
});

test('tensors that share their bytes are refused, since they could ask for any amount of memory', async () => {
  const entry = { dtype: 'F32', shape: [4], data_offsets: [0, 16] };
  expect(await outcome(() => readSafetensors(withHeader({ a: entry }), 'w'))).toBe('opened');
  expect(await outcome(() => readSafetensors(withHeader({ a: entry, b: entry }), 'w'))).toMatch(/^bad-input/);
});

test('fuzzed safetensors, manifests and zips give a result or a refusal with the right code', async () => {
  const openedOrDamaged = /^(opened$|bad-input: w is damaged)/;
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const edited = (source: Uint8Array, changes: number[][]) =>
    changes.reduce(
      (copy, [at, value]) => copy.fill(value, at % copy.length, (at % copy.length) + 1),
      Buffer.from(source),
    );
  const small = writeSafetensors(
    { weights: { a: { shape: [2, 2], values: Float32Array.of(1, 2, 3, 4) } }, metadata: { k: 'v' } },
    () => 'F16',
  );
  const zip = new Uint8Array(await (await withParts({ format: 'rung', version: 1 }, small)).arrayBuffer());
  await fc.assert(
    fc.asyncProperty(edits, fc.constantFrom(...Object.keys(manifest)), fc.jsonValue(), async (changes, key, value) => {
      expect(await outcome(() => readSafetensors(edited(small, changes), 'w'))).toMatch(openedOrDamaged);
      expect(await outcome(() => readSafetensors(withHeader({ a: value }), 'w'))).toMatch(openedOrDamaged);
      // Neither file has all the weights, so neither can open.
      expect(await open(new Blob([edited(zip, changes)]))).toMatch(
        /^(bad-input: mine\.rung|limit: .* larger than the limit)/,
      );
      const isNewer = key === 'version' && typeof value === 'number' && value > FORMAT_VERSION;
      expect(await open(withParts({ ...manifest, [key]: value }, small))).toMatch(
        isNewer ? /^newer-format: / : /^bad-input: mine\.rung is damaged/,
      );
    }),
  );
});
