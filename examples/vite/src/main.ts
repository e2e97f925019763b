import { loadModel, readSamples, train, type Model } from 'rung';

let model: Model | undefined;

async function learn(files: File[]): Promise<string> {
  const { samples, scale } = await readSamples(files);
  const trained = await train({ samples, scale, effort: 'quick' });
  model?.dispose();
  model = trained;
  return `Trained on ${samples.length} pictures.`;
}

async function predict([picture]: File[]): Promise<string> {
  model ??= await loadModel('age');
  const { label, score } = await model.predict(picture);
  return `${label} (score ${score.toFixed(2)})`;
}

function show(text: string): void {
  document.querySelector('output')?.replaceChildren(text);
}

for (const [id, work] of Object.entries({ samples: learn, picture: predict })) {
  const input = document.getElementById(id) as HTMLInputElement;
  input.addEventListener('change', async () => {
    if (!input.files?.length) return;
    show('Working…');
    show(await work([...input.files]).catch(String));
  });
}
