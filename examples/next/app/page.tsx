'use client';
import { useRef, useState, type ChangeEvent, type ReactElement } from 'react';
import { loadModel, readSamples, train, type Model } from 'rung';

export default function Page(): ReactElement {
  const model = useRef<Model>(undefined);
  const [text, setText] = useState('The age model is in use until you train another.');

  async function learn(files: File[]): Promise<string> {
    const { samples, scale } = await readSamples(files);
    const trained = await train({ samples, scale, effort: 'quick' });
    model.current?.dispose();
    model.current = trained;
    return `Trained on ${samples.length} pictures.`;
  }

  async function predict([picture]: File[]): Promise<string> {
    model.current ??= await loadModel('age');
    const { label, score } = await model.current.predict(picture);
    return `${label} (score ${score.toFixed(2)})`;
  }

  async function run(
    work: (files: File[]) => Promise<string>,
    { target }: ChangeEvent<HTMLInputElement>,
  ): Promise<void> {
    if (!target.files?.length) return;
    setText('Working…');
    setText(await work([...target.files]).catch(String));
  }

  return (
    <main>
      <h1>Rung in Next.js</h1>
      <p>
        <label>
          Train on a zip with a folder for each level{' '}
          <input type="file" accept=".zip" onChange={(event) => run(learn, event)} />
        </label>
      </p>
      <p>
        <label>
          Try a picture <input type="file" accept="image/*" onChange={(event) => run(predict, event)} />
        </label>
      </p>
      <output>{text}</output>
    </main>
  );
}
