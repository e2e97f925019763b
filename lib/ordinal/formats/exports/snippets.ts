/** The code and the notes that go with an export. They hold no text of the user's: labels come from rung.json. */
import type { ExportFormat } from '../../core/types';

const PYTHON = `"""Grades pictures: python predict.py PICTURE... (pip install onnxruntime pillow numpy)"""

import json
import math
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image, ImageOps

folder = Path(__file__).parent
about = json.loads((folder / "rung.json").read_text(encoding="utf-8"))
session = onnxruntime.InferenceSession(folder / "model.onnx")


def prepare(path: str) -> np.ndarray:
    """Upright, over white, cut to the region and stretched to the input, as Rung does it."""
    picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    x, y, width, height = (about["region"][key] for key in ("x", "y", "width", "height"))
    box = np.minimum([x, y, x + width, y + height], 1) * (picture.size * 2)
    return np.asarray(picture.resize((about["width"], about["height"]), Image.Resampling.BILINEAR, tuple(box)), np.float32)


for path in sys.argv[1:]:
    score = float(session.run(["score"], {"image": prepare(path)[None]})[0][0, 0])
    level = min(max(math.floor(score + 0.5), 0), len(about["labels"]) - 1)
    print(json.dumps({"file": path, "score": score, "level": level, "label": about["labels"][level]}))
`;

const JAVASCRIPT = `// import * as tf from '@tensorflow/tfjs';
// const predict = await load(tf, 'https://example.com/my-model/');
// const { score, level, label } = await predict(file);

/** For each output pixel, the weight of each input pixel: a triangle two output pixels wide. */
function triangles(start, length, count, limit) {
  const step = (length * limit) / count;
  return Array.from({ length: count }, (_, i) => {
    const centre = start * limit + (i + 0.5) * step;
    const row = Array.from({ length: limit }, (_, j) => Math.max(0, 1 - Math.abs(j + 0.5 - centre) / Math.max(1, step)));
    const total = row.reduce((a, b) => a + b);
    return row.map((weight) => weight / total);
  });
}

export async function load(tf, folder) {
  const { labels, region, width, height } = await (await fetch(folder + 'rung.json')).json();
  const model = await tf.loadGraphModel(folder + 'model.json');

  // Upright, over white, cut to the region and stretched to the input, as Rung does it.
  return async function predict(picture) {
    const bitmap = await createImageBitmap(picture);
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true });
    context.fillStyle = 'white';
    context.fillRect(0, 0, bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
    const output = tf.tidy(() => {
      const pixels = tf.cast(tf.browser.fromPixels(context.getImageData(0, 0, bitmap.width, bitmap.height)), 'float32');
      const shrink = (image, weights) => {
        const rows = tf.matMul(weights, tf.reshape(image, [image.shape[0], -1]));
        return tf.transpose(tf.reshape(rows, [weights.length, -1, 3]), [1, 0, 2]);
      };
      const turned = shrink(pixels, triangles(region.y, region.height, height, bitmap.height));
      const input = shrink(turned, triangles(region.x, region.width, width, bitmap.width));
      return model.predict(tf.expandDims(tf.round(input)));
    });
    const [score] = await output.data();
    output.dispose();
    bitmap.close();
    const level = Math.min(Math.max(Math.floor(score + 0.5), 0), labels.length - 1);
    return { score, level, label: labels[level] };
  };
}
`;

const NOTES = `The graph's input, "image", is float32 [pictures, height, width, 3]: RGB from 0 to 255.
Its output, "score", is [pictures, 1]. The level is the score rounded (a half goes up) and held within the labels.

rung.json gives the labels in order, the input's size, and the region of the picture to use, as fractions.
To prepare a picture: turn it upright by its EXIF, lay it over white, and stretch the region to the input's size
with a triangle filter (Pillow's BILINEAR). A browser also converts a picture with a colour profile to sRGB first.

Where rung.json says "view": "face", the graph takes an aligned crop of one face, framed as FairFace's are:
"facePoints" says where the eyes, nose, mouth and ears fall. The graph does not find faces.

The network's weights derive from MobileNetV2 by Google (Apache-2.0), unless the model started from other weights.
`;

export const SNIPPETS: Readonly<Record<ExportFormat, Readonly<Record<string, string>>>> = {
  onnx: { 'predict.py': PYTHON, 'README.txt': `A Rung model as ONNX. predict.py shows its use.\n\n${NOTES}` },
  tfjs: {
    'predict.js': JAVASCRIPT,
    'README.txt': `A Rung model for TensorFlow.js. predict.js shows its use.\n\n${NOTES}`,
  },
};
