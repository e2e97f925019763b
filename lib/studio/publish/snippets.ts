/** The code that the studio offers to copy. The tests run each of these as it stands. */
import type { Model } from '../../ordinal';

export interface Snippet {
  language: 'HTML' | 'React' | 'Node' | 'Python';
  /** What to do before the code can run. */
  setUp: string;
  /** Absent where this model cannot be used so. `setUp` then says why. */
  code?: string;
}

const INSTALL = 'Install Rung’s npm package in your project';

/** `file` is the name of the downloaded `.rung` file, which has only letters, digits and hyphens. */
export function snippetsFor({ faces, stock }: Pick<Model, 'faces' | 'stock'>, file: string): Snippet[] {
  const html = `<script type="module" src="./rung/sdk/element.js"></script>
<rung-predictor model="./rung/model.rung"></rung-predictor>
`;
  const react = `'use client';
import { useState } from 'react';
import { useModel, usePrediction } from 'rung/react';

export default function Predictor() {
  const [picture, setPicture] = useState<File>();
  const { model, error: loading } = useModel('/${file}');
  const { prediction, error = loading } = usePrediction(model, picture);
  return (
    <label>
      Try a picture
      <input type="file" onChange={(event) => setPicture(event.target.files?.[0])} />
      <output>{error?.message ?? prediction?.label}</output>
    </label>
  );
}
`;
  const node = `import { loadModel } from 'rung';

const model = await loadModel('${file}');
const { label } = await model.predict('photo.jpg');
console.log(label);
`;
  const python = `from predict import predict

print(predict(${faces ? '"face-crop.jpg", cropped=True' : '"photo.jpg"'})["label"])
`;
  const crop = faces ? ' The picture must be an aligned crop of one face.' : '';
  return [
    {
      language: 'HTML',
      setUp:
        'Unpack the zip from “Download site” into a folder named rung beside your page. Open the page from a web server, not as a file.',
      code: html,
    },
    {
      language: 'React',
      setUp: `${INSTALL}. Put ${file}, from “Download model”, in public/, and save this as Predictor.tsx.`,
      code: react,
    },
    {
      language: 'Node',
      setUp: `${INSTALL}. Save this as grade.mjs beside ${file}, from “Download model”.`,
      code: node,
    },
    stock
      ? {
          language: 'Python',
          setUp: 'Python needs the ONNX export, which a model on a TensorFlow.js MobileNet does not have.',
        }
      : {
          language: 'Python',
          setUp: `Export the model for ONNX, unpack it, and save this as grade.py in its folder. Run “pip install onnxruntime pillow numpy” first.${crop}`,
          code: python,
        },
  ];
}
