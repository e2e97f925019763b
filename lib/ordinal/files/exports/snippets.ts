/** The code and the notes that go with an export. They hold no text of the user's: labels come from rung.json. */
import { LARGE_PHOTO, LEAST_OVERSAMPLING } from '../../math/limits';
import type { ExportFormat } from '../../math/types';
import { CELL, LEAST_CONFIDENCE, MOST_ASPECT, SAME } from '../../models/object-network';
import { JAVASCRIPT_ANSWER, PYTHON_ANSWER } from './answer-snippets';

const PYTHON = `"""Grades pictures: python predict.py [--cropped] PICTURE... (pip install onnxruntime pillow numpy)"""

from __future__ import annotations

import contextlib
import io
import json
import math
import os
import sys
from pathlib import Path

# onnxruntime would report its use to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from PIL import Image, ImageCms, ImageOps, JpegImagePlugin

folder = Path(__file__).parent
about = json.loads((folder / "rung.json").read_text(encoding="utf-8"))
session = onnxruntime.InferenceSession(folder / "model.onnx")
finder = onnxruntime.InferenceSession(folder / "finder.onnx") if "finder" in about else None


def channels_of(path: str) -> np.ndarray | None:
    """The values of a 16-bit picture, as [height, width, channels]. None for any other picture."""

    def read_as(layout: str) -> np.ndarray:
        picture = Image.open(path)
        picture.tile = [(*tile[:3], layout) for tile in picture.tile]
        return np.asarray(picture).astype(np.uint16)

    picture = Image.open(path)
    if picture.mode.startswith("I;16"):
        return np.asarray(picture)[..., None]
    # Pillow keeps one byte of each other channel, so the file is read as if it had another layout.
    layout = picture.tile[0][3] if picture.format == "PNG" else None
    if layout == "LA;16B":
        both = read_as("RGBA")
        return both[..., ::2] << 8 | both[..., 1::2]
    if layout in ("RGB;16B", "RGBA;16B"):
        return read_as(layout) << 8 | read_as(layout.replace("16B", "16L"))
    return None


def reduced(picture: Image.Image) -> Image.Image:
    """A large baseline JPEG as the means of its squares of 8 or 4 pixels, if that leaves enough for the input."""
    if about.get("decoding") != "reduced" or not isinstance(picture, JpegImagePlugin.JpegImageFile):
        return picture
    if picture.mode != "RGB" or "progressive" in picture.info or picture.width * picture.height <= ${LARGE_PHOTO}:
        return picture
    sides = ("height", "width") if picture.getexif().get(0x0112) in (5, 6, 7, 8) else ("width", "height")
    for factor in (8, 4):
        kept = [math.ceil(length / factor) * about["region"][side] for length, side in zip(picture.size, sides)]
        if all(length >= ${LEAST_OVERSAMPLING} * about[side] for length, side in zip(kept, sides)):
            # Pillow's fast way gives those means only for 4:4:4 and 4:2:0.
            if JpegImagePlugin.get_sampling(picture) not in (0, 2):
                return picture.reduce(factor)
            picture.draft("RGB", (picture.width // factor, picture.height // factor))
            break
    return picture


def range_of(colours: np.ndarray, path: str) -> list[float]:
    """Black and white in a 16-bit picture, which often holds only 10, 12 or 14 bits."""
    if not (colours % 257).any():
        return [0, 65535]
    depths = [8, 10, 12, 14] if colours.shape[2] == 1 else [8, 10, 12]
    own = [0.0, 2.0 ** next((bits for bits in depths if colours.max() < 2**bits), 16) - 1]
    black, white = about.get("valueRange", own) or [0, 65535]
    if about.get("valueRange", own) is None and own[1] < white:
        raise ValueError(f"{path} does not say which value is white. Save it with 8 bits a channel.")
    if colours.max() > white + (white - black) / 4:
        raise ValueError(f"{path} has values far above the {white} that this model learned from.")
    return [black, white]


def open_picture(path: str) -> Image.Image:
    """With 8 bits a channel."""
    picture, values = Image.open(path), channels_of(path)
    if picture.mode in ("CMYK", "I", "F"):
        raise ValueError(f"{path} is in CMYK, or has signed or floating-point values. Save it as an RGB PNG.")
    if values is None:
        return ImageOps.exif_transpose(reduced(picture))
    count = 1 if values.shape[2] < 3 else 3
    colours, alpha = values[..., :count], values[..., count:]
    black, white = range_of(colours, path)
    if white == 65535 and "transparency" in picture.info:
        alpha = 65535 * (colours != picture.info["transparency"]).any(axis=2, keepdims=True)
    scaled = np.dstack([(colours - float(black)) * (255 / (white - black)), alpha / 257]).round().clip(0, 255).astype(np.uint8)
    result = Image.fromarray(scaled[..., 0] if scaled.shape[2] == 1 else scaled)
    if white == 65535 and picture.format == "PNG":
        result.getexif().update(picture.getexif())
    if white == 65535 or picture.format != "PNG":
        result.info["icc_profile"] = picture.info.get("icc_profile")
    return ImageOps.exif_transpose(result)


def in_srgb(picture: Image.Image) -> Image.Image:
    """Phones save their photos in a wider range of colours. A profile that cannot be used counts as none."""
    if picture.mode in ("L", "RGB", "RGBA") and picture.info.get("icc_profile"):
        with contextlib.suppress(ImageCms.PyCMSError):
            profile = io.BytesIO(picture.info["icc_profile"])
            srgb, mode = ImageCms.createProfile("sRGB"), picture.mode.replace("L", "RGB")
            return ImageCms.profileToProfile(picture, profile, srgb, outputMode=mode) or picture
    return picture


def flattened(path: str) -> Image.Image:
    """Upright, and over white."""
    picture = in_srgb(open_picture(path)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def cut(picture: Image.Image, box: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """The box, as the fractions left, top, right and bottom, stretched to a size."""
    # In floats, since Pillow would round between its two passes.
    pixels = tuple(np.minimum(box, 1) * (picture.size * 2))
    return np.dstack([channel.convert("F").resize(size, Image.Resampling.BILINEAR, pixels) for channel in picture.split()]).round()


def prepare(path: str) -> np.ndarray:
    """Cut to the region and stretched to the input, as Rung does it."""
    x, y, width, height = (about["region"][key] for key in ("x", "y", "width", "height"))
    return cut(flattened(path), np.array([x, y, x + width, y + height]), (about["width"], about["height"]))


def area(box: np.ndarray) -> float:
    return float(np.maximum(box[2:] - box[:2], 0).prod())


def find(picture: Image.Image, network: onnxruntime.InferenceSession) -> list[np.ndarray]:
    """The objects' boxes, largest first. Each is the mean of those of its cells."""
    stretch = math.sqrt(min(${MOST_ASPECT}, max(1 / ${MOST_ASPECT}, picture.width / picture.height)))
    width, height = (${2 * CELL} * max(2, math.floor(about["finder"]["side"] * by / ${2 * CELL} + 0.5)) for by in (stretch, 1 / stretch))
    cells = network.run(["cells"], {"image": cut(picture, np.array([0, 0, 1, 1]), (width, height))[None]})[0][0].astype(float)
    sure = 1 / (1 + np.exp(-cells[..., 0]))
    objects: list[list[tuple[np.ndarray, float]]] = []
    for row, column in sorted(np.argwhere(sure >= ${LEAST_CONFIDENCE}), key=lambda at: -sure[tuple(at)]):
        centre, half = cells[row, column, 1:3] + (column + 0.5, row + 0.5), np.exp(cells[row, column, 3:5]) / 2
        box = (np.concatenate([centre - half, centre + half]) / (sure.shape[::-1] * 2)).clip(0, 1)
        if area(box) == 0:
            continue
        shared = [area(np.concatenate([np.maximum(box, first)[:2], np.minimum(box, first)[2:]])) for (first, _), *_ in objects]
        same = [votes for votes, both in zip(objects, shared) if both >= ${SAME.overlap} * (area(box) + area(votes[0][0]) - both)]
        is_peak = sure[row, column] >= sure[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2].max()
        if same:
            same[0].append((box, sure[row, column]))
        elif is_peak and sure[row, column] >= about["finder"]["threshold"] and max(shared, default=0) < ${SAME.inside} * area(box):
            objects.append([(box, sure[row, column])])
    boxes = [np.average([box for box, _ in votes], 0, [weight**2 for _, weight in votes]) for votes in objects]
    return sorted(boxes, key=lambda box: -area(box))


${PYTHON_ANSWER}

def grade(image: np.ndarray) -> dict[str, object]:
    score, distances = session.run(["score", "distances"], {"image": image[None]})
    return answer(float(score[0, 0]), distances[0].tolist())


def predict(path: str, cropped: bool = False) -> dict[str, object]:
    if about["view"] == "face" and not cropped:
        raise ValueError(f"{path}: this model reads an aligned crop of one face, and finds none itself. Give --cropped if this is one.")
    if finder is None or cropped:
        return {"file": path, **grade(prepare(path))}
    picture, objects = flattened(path), []
    for box in find(picture, finder):
        left, top, right, bottom = (box * (picture.size * 2)).tolist()
        place = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        objects.append({"box": place, **grade(cut(picture, box, (about["width"], about["height"])))})
    return {"file": path, "objects": objects}


if __name__ == "__main__":
    try:
        for argument in sys.argv[1:]:
            if argument != "--cropped":
                print(json.dumps(predict(argument, "--cropped" in sys.argv)))
    except ValueError as error:
        sys.exit(str(error))
`;

const JAVASCRIPT = `// import * as tf from '@tensorflow/tfjs';
// const predict = await load(tf, 'https://example.com/my-model/');
// const { label, estimate, interval, probabilities, unfamiliar, rule } = await predict(file);

/** For each output pixel, the input pixels that it takes and their weights: a triangle two output pixels wide. */
function triangles(start, length, count, limit) {
  const step = (length * limit) / count;
  return Array.from({ length: count }, (_, i) => {
    const centre = start * limit + (i + 0.5) * step;
    const row = Array.from({ length: limit }, (_, j) => Math.max(0, 1 - Math.abs(j + 0.5 - centre) / Math.max(1, step)));
    const total = row.reduce((a, b) => a + b);
    return row.flatMap((weight, j) => (weight > 0 ? [[j, weight / total]] : []));
  });
}

/** Each pass of an interlaced PNG: its first column and row, and the steps between them. */
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** Undoes a PNG row's filter, in place. A pixel is \`size\` bytes. */
function unfilter(filter, row, above, size) {
  for (let i = 0; i < row.length; i++) {
    const a = i < size ? 0 : row[i - size], b = above[i], c = i < size ? 0 : above[i - size];
    const pa = Math.abs(b - c), pb = Math.abs(a - c), pc = Math.abs(a + b - 2 * c);
    row[i] += [0, a, b, (a + b) >> 1, pa <= pb && pa <= pc ? a : pb <= pc ? b : c][filter];
  }
}

/** The values of a 16-bit PNG, of which a browser keeps only the top 8 bits. Undefined for any other picture. */
async function channelsOf(picture) {
  if (!(picture instanceof Blob)) return undefined;
  const file = new DataView(await picture.arrayBuffer());
  if (file.byteLength < 29 || file.getUint32(0) !== 0x89504e47 || file.getUint8(24) !== 16) return undefined;
  const width = file.getUint32(16), height = file.getUint32(20), count = { 0: 1, 4: 2, 2: 3, 6: 4 }[file.getUint8(25)];
  const parts = [];
  for (let at = 8; at + 12 <= file.byteLength; at += 12 + file.getUint32(at)) {
    if (file.getUint32(at + 4) === 0x49444154) parts.push(picture.slice(at + 8, at + 8 + file.getUint32(at))); // IDAT
  }
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Uint16Array(width * height * count);
  let at = 0;
  for (const [left, top, across, down] of file.getUint8(28) ? ADAM7 : [[0, 0, 1, 1]]) {
    let above = new Uint8Array(2 * count * Math.ceil((width - left) / across));
    for (let y = top; y < height && above.length > 0; y += down) {
      const filter = bytes[at++], row = bytes.subarray(at, (at += above.length));
      unfilter(filter, row, above, 2 * count);
      for (let i = 0; 2 * i < row.length; i++) {
        values[(y * width + left + Math.floor(i / count) * across) * count + (i % count)] = (row[2 * i] << 8) | row[2 * i + 1];
      }
      above = row;
    }
  }
  return { width, height, count, values };
}

/** A 16-bit PNG often holds only 10, 12 or 14 bits, and is scaled by the model's range. The browser reads all else. */
async function withFullRange(picture, { valueRange }) {
  const { width, height, count, values } = (await channelsOf(picture)) ?? {};
  if (!values) return picture;
  const colours = count < 3 ? 1 : 3;
  const all = (holds) => values.every((value, i) => i % count >= colours || holds(value));
  if (all((value) => value % 257 === 0)) return picture;
  const depth = (colours === 1 ? [8, 10, 12, 14] : [8, 10, 12]).find((bits) => all((value) => value < 2 ** bits)) ?? 16;
  if (valueRange === null && depth < 16) throw new Error('This picture does not say which value is white. Save it with 8 bits a channel.');
  const [black, white] = valueRange ?? [0, 2 ** depth - 1];
  if (!all((value) => value <= white + (white - black) / 4)) throw new Error('This picture has values far above those that the model learned from.');
  if (black === 0 && white === 65535) return picture;
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let c = 0; c < 3; c++) image.data[4 * pixel + c] = (255 * (values[count * pixel + (c % colours)] - black)) / (white - black);
    image.data[4 * pixel + 3] = count > colours ? values[count * pixel + colours] / 257 : 255;
  }
  return image;
}

/** The header of a JPEG's frame, from its marker on. It is empty for any other picture. */
async function frameOf(picture) {
  const bytes = new Uint8Array(picture instanceof Blob ? await picture.arrayBuffer() : 0);
  let at = 2;
  while (bytes[at] === 0xff && ![0xc0, 0xc1, 0xc2, 0xda].includes(bytes[at + 1])) at += 2 + 256 * bytes[at + 2] + bytes[at + 3];
  return bytes[1] === 0xd8 ? bytes.subarray(at + 1) : [];
}

/** Rung reads a large baseline JPEG as the means of its squares of 8 or 4 pixels, if that leaves enough for the input. */
function reductionOf(frame, bitmap, { decoding, region, width, height }) {
  if (decoding !== 'reduced' || bitmap.width * bitmap.height <= ${LARGE_PHOTO} || frame[0] > 0xc1 || frame[8] !== 3) return 1;
  const enough = (factor) =>
    Math.ceil(bitmap.width / factor) * region.width >= ${LEAST_OVERSAMPLING} * width &&
    Math.ceil(bitmap.height / factor) * region.height >= ${LEAST_OVERSAMPLING} * height;
  return [8, 4].find(enough) ?? 1;
}

/** Each row of RGB, over white, as the means of squares of \`factor\` pixels. It reads strips, as iOS allows no large canvas. */
function* rowsOf(bitmap, factor) {
  const { width, height } = bitmap;
  const strip = 8 * Math.ceil(Math.min(height, 4e6 / width) / 8);
  const context = new OffscreenCanvas(width, strip).getContext('2d', { willReadFrequently: true });
  context.fillStyle = 'white';
  for (let top = 0; top < height; top += strip) {
    context.fillRect(0, 0, width, strip);
    context.drawImage(bitmap, 0, -top);
    const { data } = context.getImageData(0, 0, width, strip);
    for (let y = 0; y < Math.min(strip, height - top); y += factor) {
      const lines = Math.min(factor, height - top - y);
      const sums = new Float32Array(3 * Math.ceil(width / factor));
      for (let pixel = y * width; pixel < (y + lines) * width; pixel++) {
        for (let c = 0; c < 3; c++) sums[3 * Math.floor((pixel % width) / factor) + c] += data[4 * pixel + c];
      }
      yield sums.map((sum, i) => Math.round(sum / lines / Math.min(factor, width - factor * Math.floor(i / 3))));
    }
  }
}

/** The rows of a picture of this size, cut to the region and stretched to the input, as Rung does it. */
function inputOf(rows, size, { region, width, height }) {
  const across = triangles(region.x, region.width, width, size.width);
  const down = triangles(region.y, region.height, height, size.height);
  const blend = (weights, valueAt) => weights.reduce((sum, [j, weight]) => sum + weight * valueAt(j), 0);
  const used = new Set(down.flat().map(([y]) => y));
  const narrow = Array.from(rows, (row, y) =>
    used.has(y) && new Float32Array(3 * width).map((_, i) => blend(across[Math.floor(i / 3)], (x) => row[3 * x + (i % 3)])),
  );
  const bytes = new Uint8ClampedArray(3 * width * height).map((_, i) =>
    Math.fround(blend(down[Math.floor(i / (3 * width))], (y) => narrow[y][i % (3 * width)])),
  );
  return Float32Array.from(bytes);
}

/** Of a box that is [left, top, right, bottom]. */
const area = ([left, top, right, bottom]) => Math.max(0, right - left) * Math.max(0, bottom - top);
const shared = (one, other) => area(one.map((side, i) => (i < 2 ? Math.max : Math.min)(side, other[i])));

/** The objects' regions, largest first. Each is the mean of those of its cells. */
function regionsOf(cells, threshold) {
  const votes = cells.flatMap((row, y) =>
    row.map(([logit, right, down, logWidth, logHeight], x) => {
      const [u, v, across, up] = [x + 0.5 + right, y + 0.5 + down, Math.exp(logWidth) / 2, Math.exp(logHeight) / 2];
      const box = [u - across, v - up, u + across, v + up].map((side, i) => side / (i % 2 ? cells.length : row.length));
      const isPeak = cells.slice(Math.max(0, y - 1), y + 2).every((near) => near.slice(Math.max(0, x - 1), x + 2).every(([other]) => other <= logit));
      return { isPeak, box: box.map((side) => Math.min(1, Math.max(0, side))), sure: 1 / (1 + Math.exp(-logit)) };
    }),
  );
  const objects = [];
  for (const vote of votes.filter(({ box, sure }) => sure >= ${LEAST_CONFIDENCE} && area(box) > 0).sort((a, b) => b.sure - a.sure)) {
    const both = objects.map(([{ box }]) => shared(box, vote.box));
    const same = objects.find(([{ box }], i) => both[i] >= ${SAME.overlap} * (area(box) + area(vote.box) - both[i]));
    if (same) same.push(vote);
    else if (vote.isPeak && vote.sure >= threshold && Math.max(0, ...both) < ${SAME.inside} * area(vote.box)) objects.push([vote]);
  }
  const total = (own, of) => own.reduce((sum, vote) => sum + of(vote) * vote.sure ** 2, 0);
  return objects
    .map((own) => [0, 1, 2, 3].map((i) => total(own, ({ box }) => box[i]) / total(own, () => 1)))
    .sort((a, b) => area(b) - area(a))
    .map(([x, y, right, bottom]) => ({ x, y, width: right - x, height: bottom - y }));
}

${JAVASCRIPT_ANSWER}
export async function load(tf, folder) {
  const about = await (await fetch(folder + 'rung.json')).json();
  const model = await tf.loadGraphModel(folder + 'model.json');
  const finder = about.finder && (await tf.loadGraphModel(folder + 'finder.json'));

  function run(graph, names, rows, size, view) {
    const outputs = tf.tidy(() => graph.execute(tf.tensor(inputOf(rows, size, view), [1, view.height, view.width, 3]), names));
    return Promise.all([outputs].flat().map(async (output) => (await output.array().finally(() => output.dispose()))[0]));
  }
  async function grade(rows, size, region) {
    const [[score], distances] = await run(model, ['score', 'distances'], rows, size, { ...about, region });
    return answerOf(about, score, distances);
  }
  async function gradeObjects(rows, size) {
    const stretch = Math.sqrt(Math.min(${MOST_ASPECT}, Math.max(1 / ${MOST_ASPECT}, size.width / size.height)));
    const [width, height] = [stretch, 1 / stretch].map((by) => ${2 * CELL} * Math.max(2, Math.round((about.finder.side * by) / ${2 * CELL})));
    const objects = [];
    const [cells] = await run(finder, ['cells'], rows, size, { ...about, width, height });
    for (const region of regionsOf(cells, about.finder.threshold)) {
      const box = { x: region.x * size.width, y: region.y * size.height, width: region.width * size.width, height: region.height * size.height };
      objects.push({ box, ...(await grade(rows, size, region)) });
    }
    return { objects };
  }

  return async function predict(picture, { cropped = false } = {}) {
    if (about.view === 'face' && !cropped) {
      throw new Error('This model reads an aligned crop of one face, and finds none itself. Give { cropped: true } if this is one.');
    }
    const frame = await frameOf(picture);
    if (frame[8] === 4) throw new Error('This picture is in CMYK. Save it as sRGB.');
    const bitmap = await createImageBitmap(await withFullRange(picture, about));
    const factor = reductionOf(frame, bitmap, about);
    const size = { width: Math.ceil(bitmap.width / factor), height: Math.ceil(bitmap.height / factor) };
    const rows = rowsOf(bitmap, factor);
    const answer = finder && !cropped ? gradeObjects(Array.from(rows, (row) => Uint8Array.from(row)), size) : grade(rows, size, about.region);
    return answer.finally(() => bitmap.close());
  };
}
`;

const NOTES = `The graph's input, "image", is float32 [pictures, height, width, 3]: RGB from 0 to 255.
Its output, "score", is [pictures, 1]. The level is the score rounded (a half goes up) and held within the labels.
A second output, "distances", says how far each picture lies from those that the model has seen.

From the two, the script works out the whole answer: "label", "estimate" where the scale has numbers, "interval",
"probabilities", "unsure", "unfamiliar", and "rule" if the model has one. "score", "level" and the ends of "interval"
count the labels from 0. Where "unfamiliar" is true, the label is a mere guess.

rung.json gives the model's name, date and note, the labels in order, the input's size, and the region of the picture to use, as fractions.
To prepare a picture: turn it upright by its EXIF, lay it over white, and stretch the region to the input's size
with a triangle filter (Pillow's BILINEAR). Convert a picture with a colour profile to sRGB first.
Where rung.json says "decoding": "reduced", a baseline JPEG of more than ${LARGE_PHOTO / 1e6} megapixels is first reduced to the means of
its squares of 8 pixels, or else of 4, if the region then keeps ${LEAST_OVERSAMPLING} times the input's width and height.
A 16-bit picture is scaled so that the two values of "valueRange" are black and white. If that is null, the picture must
use its whole range. If it is absent, white is the least of 8, 10, 12 and (in grey) 14 bits that holds its brightest value.
Save a TIFF as PNG first, unless it has 8 bits a channel or is unsigned 16-bit grey.

Where rung.json says "view": "face", the graph takes an aligned crop of one face, framed as FairFace's are:
"facePoints" says where the eyes, nose, mouth and ears fall. The graph does not find faces, so the script
refuses a picture unless it is told that it is such a crop.

Where it says "view": "object", a second graph, "finder", finds the objects, and the first grades each box.
The script then gives "objects", largest first, each with its "box" in pixels. It shows how the cells become boxes.

The network's weights derive from MobileNetV2 by Google (Apache-2.0), unless the model started from other weights,
and from DINOv2 by Meta (Apache-2.0) if it has that as an extra backbone. A model of faces also rests on FairFace
(CC BY 4.0). LICENCES.txt has the credits and the licence, and must go wherever the model does.
`;

export const SNIPPETS: Readonly<Record<ExportFormat, Readonly<Record<string, string>>>> = {
  onnx: { 'predict.py': PYTHON, 'README.txt': `A Rung model as ONNX. predict.py shows its use.\n\n${NOTES}` },
  tfjs: {
    'predict.js': JAVASCRIPT,
    'README.txt': `A Rung model for TensorFlow.js. predict.js shows its use.\n\n${NOTES}`,
  },
};
